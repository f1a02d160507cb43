"""Django loads `base` as the engine of a SQLite database."""
