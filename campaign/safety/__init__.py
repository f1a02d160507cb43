"""Pausing the scene, and lines and veils. Nothing here records who did it."""
