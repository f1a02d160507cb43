"""A campaign's people, places and handouts."""
