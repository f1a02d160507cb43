"""Scum and Villainy sheets and ships, from Foundry VTT and in Tableside's own form."""

from sheets.scum.importer.foundry import read
from sheets.scum.importer.own import export, read_own

__all__ = ["export", "read", "read_own"]
