"""The `reduce` command for a suspect."""

import re
import shlex
from pathlib import PurePath
from zlib import crc32

from gauntlet_contract.escaping import printable
from pdfgauntlet.audit.model import Fault, Suspect
from pdfgauntlet.extractors.session import DEFAULT_TIMEOUT
from pdfgauntlet.reduce import Symptom

SYMPTOMS = {
    Fault.CRASH: Symptom.CRASH,
    Fault.TIMEOUT: Symptom.TIMEOUT,
    Fault.PROSE_TABLE: Symptom.FALSE_TABLE,
    Fault.LOST_WORDS: Symptom.LOST_TEXT,
    Fault.DOUBLED_WORDS: Symptom.LOST_TEXT,
    Fault.JOINED_DEBRIS: Symptom.FALSE_JOIN,
    Fault.CUT_PARAGRAPH: Symptom.MISSED_JOIN,
    Fault.SPLIT_WORD: Symptom.LOST_TEXT,
    Fault.BROKEN_WORD: Symptom.WRONG_HYPHEN,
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
