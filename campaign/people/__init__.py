"""Accounts, campaigns, seats, and who may do what."""
