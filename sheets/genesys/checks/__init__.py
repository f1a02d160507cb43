"""Building a check, rolling it, and spending its symbols."""
