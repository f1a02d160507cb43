"""Random tables: rolling one, keeping what it gave, and writing more."""
