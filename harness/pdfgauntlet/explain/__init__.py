"""Why the reference made each table and link: its trace, page by page, for the terminal or on the page pictures."""
