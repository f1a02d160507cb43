"""What people type and send: its limits, and how it is read."""
