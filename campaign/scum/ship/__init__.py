"""The ship: its systems, what is fitted to it, and who it knows."""
