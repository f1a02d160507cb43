"""Messages, whispers, and dice and tables rolled by typing."""
