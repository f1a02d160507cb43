"""The journal as people read it: the feed and the history page."""
