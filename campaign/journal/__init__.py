"""The one write path, its record, and undo."""
