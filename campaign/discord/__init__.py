"""Posting what everyone may see to a Discord channel, through an outbox."""
