"""Panels, and the streams that keep them current on every screen."""
