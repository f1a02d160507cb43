"""Progress and danger clocks."""
