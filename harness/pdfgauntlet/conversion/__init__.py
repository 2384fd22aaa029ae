"""Converting many PDFs, or a long one, with the reference extractor."""
