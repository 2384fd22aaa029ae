"""Running a manual page's examples."""

import re
import shlex
from pathlib import Path

from pdfgauntlet.cli import main

ROOT = Path(__file__).parents[1]
_EXAMPLE = re.compile(r"```sh\n([^`]*)```\n\n```text\n([^`]*)```")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def follow(page, capsys):
    """Run each `sh` block that a `text` block follows, and expect those lines. Returns how many there were."""
    pairs = _EXAMPLE.findall((ROOT / "docs" / page).read_text(encoding="utf-8"))
    for commands, shown in pairs:
        for command in commands.splitlines():
            capsys.readouterr()
            assert main(shlex.split(command, comments=True)[1:]) == ("# exit 1" in command), command
        assert shown in capsys.readouterr().out
    return len(pairs)
