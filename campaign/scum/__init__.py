"""What a Scum and Villainy crew shares."""
