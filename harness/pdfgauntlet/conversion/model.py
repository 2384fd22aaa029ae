"""What a conversion is asked for and what it gives. Importing this does not load the reference."""

from msgspec import Struct


class Settings(Struct, frozen=True):
    format: str
    rules: str
    pages: list[int] | None
    password: str


class Conversion(Struct, frozen=True):
    text: str | None  # None if nothing could be read
    messages: list[str]  # each names the file
    code: int  # the exit code that it calls for
