"""What characters of every game have in common."""
