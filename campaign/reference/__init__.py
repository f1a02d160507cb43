"""The rules at hand: a page to read and search, and explanations that open in place."""
