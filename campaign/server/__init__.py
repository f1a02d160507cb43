"""Serving the site: its processes, its network addresses and its housekeeping."""
