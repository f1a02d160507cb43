"""Packs, and the files that become them."""
