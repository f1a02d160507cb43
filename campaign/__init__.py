"""The table, and what its players share. Knows nothing about characters."""
