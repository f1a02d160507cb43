"""Packs of content: an account's library, and the copies that a campaign keeps."""
