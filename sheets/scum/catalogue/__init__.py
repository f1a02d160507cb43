"""The GM's editors for playbooks, ships and the rest."""
