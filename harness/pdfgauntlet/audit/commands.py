"""The `reduce` command for a suspect."""

import re
import shlex
from pathlib import PurePath
from zlib import crc32

from gauntlet_contract.escaping import printable
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.extractors.session import DEFAULT_TIMEOUT

SYMPTOMS = {
    Fault.CRASH: "crash",
    Fault.TIMEOUT: "timeout",
    Fault.PROSE_TABLE: "false-table",
    Fault.LOST_WORDS: "lost-text",
    Fault.DOUBLED_WORDS: "doubled-text",
    Fault.JOINED_DEBRIS: "false-join",
    Fault.CUT_PARAGRAPH: "missed-join",
    Fault.BROKEN_WORD: "wrong-hyphen",
}
CASES = "cases"


def reduce_command(suspect: Suspect, extractor: str, timeout: float) -> str:
    """Quoted for a POSIX shell. Each suspect gets a folder of its own, whose name says nothing of the file."""
    symptom = SYMPTOMS[suspect.kind]
    text = "".join(character for character in suspect.text if printable(character) == character)
    pages = "-".join(dict.fromkeys(str(place.page) for place in suspect.places[:1] + suspect.places[-1:]))
    mark = crc32(ascii((PurePath(suspect.file).as_posix(), extractor, pages, text)).encode())
    options = {
        "-x": extractor,
        "--symptom": symptom,
        "--text": text,
        "--pages": pages,
        "--timeout": "" if timeout == DEFAULT_TIMEOUT else f"{timeout:g}",
        "--out": f"{CASES}/{symptom}-{mark:08x}",
    }
    words = ["pdfgauntlet", "reduce", re.sub("^-", "./-", suspect.file)]
    for option, value in options.items():
        if value:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return shlex.join(words)
