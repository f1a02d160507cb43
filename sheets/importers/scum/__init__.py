"""Scum and Villainy sheets and ships, from Foundry VTT and in Tableside's own form."""

from sheets.importers.scum.foundry import read
from sheets.importers.scum.own import export, read_own

__all__ = ["export", "read", "read_own"]
