"""Group actions. Assisting and setting up are in `rolls`, and protecting in `consequences`."""
