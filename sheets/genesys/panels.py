"""Start-up imports each app's `panels`, and the pages that this game adds register as it does."""

from sheets.genesys.growth import panels

__all__ = ["panels"]
