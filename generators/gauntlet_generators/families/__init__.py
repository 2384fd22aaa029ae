"""Scene builders, one module a family of faults."""
