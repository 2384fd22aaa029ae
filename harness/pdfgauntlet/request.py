"""What a run was asked to do, and the command lines that ask for it again."""

import shlex

from msgspec import Struct


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The options of `pdfgauntlet run` that bear on its verdict. `None` and empty mean: not given."""

    folders: tuple[str, ...] = ()
    extractors: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    profile: str | None = None
    shard: tuple[int, int] | None = None
    timeout: float | None = None
    baseline: str | None = None
    formerly: str | None = None
    update: bool = False
    allow_fixed: bool = False

    def command(self) -> str:
        """The command line, quoted for a POSIX shell."""
        options = [
            *(("-x", extractor) for extractor in self.extractors),
            *(("-k", pattern) for pattern in self.patterns),
            *(("--check", check) for check in self.checks),
            ("--profile", self.profile),
            ("--shard", self.shard and f"{self.shard[0]}/{self.shard[1]}"),
            ("--timeout", self.timeout and f"{self.timeout:g}"),
            ("--baseline", self.baseline),
            ("--formerly", self.formerly),
        ]
        words = ["pdfgauntlet", "run", *(f"./{name}" if name.startswith("-") else name for name in self.folders)]
        for option, value in options:
            if value:
                words += [f"{option}={value}"] if value.startswith("-") else [option, value]
        words += ["--update-baseline"] * self.update + ["--allow-fixed"] * self.allow_fixed
        return shlex.join(words)
