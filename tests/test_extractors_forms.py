"""Names, functions, command lines and the configuration file."""

import os
import shlex
import sys
from importlib.metadata import version

import pytest

import fakes
from gauntlet_contract.errors import InputError
from gauntlet_contract.files import write_file
from pdfgauntlet.checks.model import Capability, Status
from pdfgauntlet.extractors import CannotStart, Session, resolve

PYTHON = shlex.quote(sys.executable)
MARKDOWN = {"text", "order", "paragraphs", "hyphens", "tables"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def extract(spec, pdf=b"From the file."):
    with Session(resolve(spec)) as session:
        return session.extract(pdf)


def text_of(spec, pdf=b"From the file."):
    return extract(spec, pdf).document.to_text().strip()


def version_of(spec):
    with Session(resolve(spec)) as session:
        return session.version


@pytest.mark.parametrize(
    ("arguments", "script"),
    [
        ("{pdf}", "print(Path(argv[1]).read_text())"),
        ("--input={pdf}", "print(Path(argv[1].removeprefix('--input=')).read_text())"),
        ("'{\"a b\": {0}} $HOME' {pdf}", "assert argv[1] == '{\"a b\": {0}} $HOME'; print(Path(argv[2]).read_text())"),
        ("{pdf} {out}", "print('chatter'); Path(argv[2]).write_text(Path(argv[1]).read_text())"),
        ("{pdf} {out}", "Path(argv[2] + '.txt').write_text(Path(argv[1]).read_text())"),
        ("{pdf} {out}", "d = Path(argv[2]); d.mkdir(); (d / 'a.png').touch(); Path(argv[1]).rename(d / 'b.md')"),
        ("{out}", "Path(argv[1]).write_text(stdin.read())"),
    ],
)
def test_a_command_gets_its_arguments_and_its_output_is_found(project, arguments, script):
    (project / "my tool.py").write_text(f"from pathlib import Path\nfrom sys import argv, stdin\n{script}")
    assert text_of(f"{PYTHON} 'my tool.py' {arguments}") == "From the file."


def test_an_output_file_that_was_never_written_is_invalid():
    extraction = extract(f"{PYTHON} -c pass {{pdf}} {{out}}")
    assert (extraction.status, extraction.detail) == (Status.INVALID_OUTPUT, "did not write {out}")


@pytest.mark.parametrize("spec", ["tools.mine:Reader.extract", "tools/mine.py:Reader.extract"])
def test_a_function_is_found_from_the_current_folder(project, spec):
    (project / "tools").mkdir()
    (project / "tools/mine.py").write_text("class Reader:\n    extract = staticmethod(lambda pdf: pdf.read_text())")
    assert text_of(spec) == "From the file."


def test_a_callable_runs_in_a_worker_if_it_can_be_imported():
    assert text_of(fakes.obey, b"process_id") != str(os.getpid())
    assert text_of(lambda pdf: fakes.obey(pdf), b"process_id") == str(os.getpid())
    assert extract(lambda pdf: 1 / 0).status is Status.CRASH


@pytest.mark.parametrize("spec", ["reference", "reference:documented", "mutant:prose-gate"])
def test_an_exception_in_the_reference_costs_one_case(spec):
    extraction = extract(spec)
    assert extraction.status is Status.CRASH
    assert "not a PDF" in extraction.detail


@pytest.mark.parametrize(
    ("output", "more"),
    [
        ("Some *Markdown*", set()),
        ("<p>Ordinary HTML</p>", set()),
        ('<div id="a">Linked HTML</div>', {"links"}),
        ('{"pages": []}', {"links"}),
        (
            '{"pages": [{"number": 1, "blocks": [{"id": "a", "kind": "heading", "box": [0,0,1,1]}]}]}',
            {"links", "boxes"},
        ),
    ],
)
def test_the_output_implies_capabilities(output, more):
    assert extract(lambda pdf: output).capabilities == MARKDOWN | more


def test_a_function_has_the_version_of_its_package(project):
    files = {
        "inner/__init__.py": "extract = str",
        "outer-4.5.dist-info/METADATA": "Name: outer\nVersion: 4.5",
        "outer-4.5.dist-info/top_level.txt": "inner",
    }
    for name, content in files.items():
        write_file(project / name, content)
    assert version_of("inner:extract") == "4.5"
    assert version_of("fakes:obey") == "1.2.3"
    assert version_of("reference") == version("pdfgauntlet")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("pdfplumer", "did you mean 'pdfplumber'"),
        ("mytool file.pdf", "a command that holds {pdf}"),
        ("mutant:prose", "prose-gate"),
        ("reference:docs", "default, documented"),
        ("tool '{pdf}", "No closing quotation"),
        ("tool {pdf} > {out}", "> needs a shell"),
        ("{pdf}", "expected a program"),
    ],
)
def test_a_wrong_spec_says_what_is_allowed(spec, message):
    with pytest.raises(InputError) as raised:
        resolve(spec)
    assert message in str(raised.value)


@pytest.mark.parametrize(("name", "table"), [("pdfgauntlet.toml", ""), ("pyproject.toml", "tool.pdfgauntlet.")])
def test_a_configured_extractor_runs_in_the_folder_of_its_file(project, monkeypatch, name, table):
    (project / "tool.py").write_text("print('2*3*4')")
    settings = f"""[{table}extractors.mine]
        command = ['{sys.executable}', "tool.py", "{{pdf}}"]
        format = "Text"
        capabilities = ["text", "hyphens"]
        version-command = ['{sys.executable}', "-c", "print('tool 7.1'); print('by us')"]
    """
    (project / name).write_text(settings, encoding="utf-8-sig", newline="\r\n")
    (project / "below").mkdir()
    (project / "below/pyproject.toml").write_text('[project]\ndependencies = ["pdfgauntlet"]')
    monkeypatch.chdir(project / "below")
    assert text_of("mine") == "2*3*4"
    assert extract("mine").capabilities == {Capability.TEXT, Capability.HYPHENS}
    assert version_of("mine") == "7.1"


def test_a_string_is_a_whole_entry_and_hides_an_adapter(project):
    (project / "pdfgauntlet.toml").write_text('[extractors]\npdfminer = "fakes:obey"')
    assert text_of("pdfminer", b"fine") == "All is well."


def test_a_stated_version_wins_and_a_broken_version_command_stops_the_run(project):
    (project / "pdfgauntlet.toml").write_text(
        '[extractors]\na = {function = "fakes:obey", version = "9"}\n'
        'b = {function = "fakes:obey", version-command = "absent-program"}'
    )
    assert version_of("a") == "9"
    with pytest.raises(CannotStart, match="version command failed: absent-program"):
        version_of("b")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('[extractor.mine]\nfunction = "a:b"', "extractor: unknown key; allowed: extractors"),
        ('[extractors.mine]\ncomand = "a {pdf}"', "extractors.mine.comand: unknown key; allowed: command, function"),
        ('[extractors.mine]\nfunction = "a:b"\nformat = "md"', "mine.format: unknown value 'md'; allowed: auto, mark"),
        ('[extractors.mine]\nfunction = "a:b"\ncapabilities = ["table"]', "mine.capabilities: unknown value 'table'"),
        ('[extractors.mine]\nfunction = "a:b"\ncapabilities = []', "mine.capabilities: expected a list of one or more"),
        ('[extractors.mine]\nfunction = "a:b"\nversion = 1.10', "mine.version: expected a string"),
        ('[extractors.mine]\nfunction = "a.b"', "mine.function: expected module:function"),
        ('[extractors.mine]\ncommand = "a {PDF}"', "mine.command: expected a command that holds {pdf}"),
        ("[extractors.mine]\ncommand = [1]", "mine.command: expected a string, or a list of strings"),
        ("[extractors.mine]", "extractors.mine: expected one of command and function"),
        ("[[extractors]]", "extractors: expected a table"),
        ('[extractors]\nreference = "a:b"', "extractors.reference: a name cannot be"),
        ("[extractors.mine]\ncommand = a {pdf}", "line 2"),
    ],
)
def test_a_typing_mistake_names_the_file_the_key_and_what_is_allowed(project, settings, message):
    (project / "pdfgauntlet.toml").write_text(settings)
    with pytest.raises(InputError) as raised:
        resolve("mine")
    assert str(raised.value).startswith(f"{project / 'pdfgauntlet.toml'}: ")
    assert message in str(raised.value)
