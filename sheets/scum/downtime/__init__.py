"""Downtime and its activities."""
