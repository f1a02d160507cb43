"""The one place where what has been read of a campaign is kept."""
