"""Consequences, from being named to being answered."""
