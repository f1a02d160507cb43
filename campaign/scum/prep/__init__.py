"""Jobs that a GM has ready, and has perhaps offered, but has not started."""
