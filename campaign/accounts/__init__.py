"""Signing in, invites and personal links, the People page, and making or deleting a campaign."""
