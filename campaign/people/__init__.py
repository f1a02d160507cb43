"""Users, campaigns and seats, and who may do what."""
