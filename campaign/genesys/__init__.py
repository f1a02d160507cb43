"""What a Genesys party shares: story points, the passing of time, and the catalogue."""
