"""Searching for failures that nobody has reported, and shrinking each to a small case."""
