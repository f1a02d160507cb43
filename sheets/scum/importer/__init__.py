"""Scum and Villainy sheets and ships, from Foundry VTT and in Tableside's own form."""

from sheets.characters.importing import Importer
from sheets.scum.importer.foundry import read
from sheets.scum.importer.own import export, read_own

IMPORTER = Importer(("Foundry",), read, export, read_own)
