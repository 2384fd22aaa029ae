"""The reference extractor: PDF to Document through named stages and named rules."""
