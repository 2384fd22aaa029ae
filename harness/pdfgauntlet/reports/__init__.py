"""Reports: for the terminal, and as files in a report folder."""
