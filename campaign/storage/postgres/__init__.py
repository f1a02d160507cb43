"""What Tableside needs of PostgreSQL. Django loads `base` as the database's engine."""
