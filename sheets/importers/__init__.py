"""Characters in files: our own, and those of other tools."""
