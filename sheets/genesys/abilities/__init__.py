"""Using talents and other abilities, what they do, and what they leave on a sheet."""
