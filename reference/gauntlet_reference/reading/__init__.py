"""PDF bytes to positioned spans, words and drawings."""
