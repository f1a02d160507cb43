"""Prepared queries, child processes, scratch files and locks. Nothing here knows of tables."""
