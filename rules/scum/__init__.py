"""Scum and Villainy."""
