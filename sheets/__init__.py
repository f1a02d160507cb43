"""Characters, and whatever reads or changes one."""
