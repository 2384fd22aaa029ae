"""The one kind of error that is the user's to mend."""


class InputError(Exception):
    """Bad input or usage. The message is one line that names the file and the cause; commands exit 2."""
