"""Scenes, typeset and painted into PDFs whose truth is known."""
