"""A whole campaign in one file. The format is in `docs/formats/campaign.md`."""
