"""One character's sheet: its numbers, loadout and lists."""
