"""What every part agrees on: the Document model, its exporters, errors and file writing."""
