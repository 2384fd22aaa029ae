"""Links between fragments, and what a line-end hyphen means."""
