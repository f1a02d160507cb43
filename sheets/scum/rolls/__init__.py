"""Building a roll, rolling it, and following it up."""
