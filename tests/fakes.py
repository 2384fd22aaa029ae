"""Broken and odd extractors. Each PDF given to `obey` holds only the name of the behaviour to show.

Import it as `fakes:obey`, or run it as `python fakes.py PDF`.
"""

import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

__version__ = "1.2.3"


def obey(pdf):
    name, *arguments = Path(pdf).read_text().split("\n")
    if name == "neighbours":
        return " ".join(path.name for path in Path(pdf).parent.iterdir())
    return globals()[name](*arguments)


def fine():
    return "All is well."


def process_id():
    return str(os.getpid())


def echo(text):
    return text


def raises():
    raise ValueError("no table on \x1b[31mthis\npage")


def exits():
    sys.exit(3)


def vanishes():
    os._exit(7)


def segfaults():
    ctypes.string_at(0)


def misses_a_module():
    import a_module_for_rare_fonts  # noqa: F401


def hangs():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    re.match(r"(a+)+$", "a" * 64 + "b")


def floods(stream):
    for _ in range(1000):
        os.write(int(stream), b"flood " * 170_000)
    return "A gigabyte later."


def returns_too_much():
    return "word " * 1_000_000


def leaves_a_child(record):
    """The child holds all our streams open."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    draft = Path(f"{record}.part")
    draft.write_text(f"{os.getpid()} {child.pid}")
    draft.replace(record)
    return fine()


def hangs_with_a_child(record):
    leaves_a_child(record)
    hangs()


def forks_and_dies():
    if os.fork() == 0:
        time.sleep(600)
    os._exit(7)


def returns_twice():
    if child := os.fork():
        os.waitpid(child, 0)
        return fine()
    return "The child's answer."


def chatters():
    print("Loading the model...")
    os.write(1, b"from C\n")
    os.chdir(Path.home().anchor)
    return fine() + sys.stdin.read()


def returns(expression):
    return eval(expression)


async def waits():
    return fine()


if __name__ == "__main__":
    print(obey(sys.argv[1]))
