"""Real PDFs with no truth: the reference's vetoes, any extractor's suspects, and how two extractors differ."""
