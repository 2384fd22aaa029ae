"""Words and drawings to tables."""
