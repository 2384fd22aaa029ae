"""Words to lines, columns and fragments in reading order."""
