"""The journal as people read it: the feed, the history page and the chat."""
