"""Plain SQL, child processes, scratch files and locks. Nothing here knows of tables."""
