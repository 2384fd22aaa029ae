"""Test PDF extractors on generated PDFs whose truth is known."""
