"""The job cycle, from the plan to the entanglement."""
