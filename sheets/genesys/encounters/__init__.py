"""Adversaries, initiative, turns and maneuvers."""
