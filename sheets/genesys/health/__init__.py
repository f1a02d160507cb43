"""Wounds, strain, statuses, critical injuries, healing and rest."""
