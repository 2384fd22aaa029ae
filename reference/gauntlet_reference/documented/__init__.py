"""The stages and rules that only the `documented` rule set uses."""
