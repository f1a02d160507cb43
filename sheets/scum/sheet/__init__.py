"""One character's sheet: its tracks, harm, load and lists."""
