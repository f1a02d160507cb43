"""How far each seat has read, and what is new or waiting for it."""
