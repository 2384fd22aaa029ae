"""junit.xml: a test suite for each extractor, a test for each case. A test fails only if it fails the run."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gauntlet_contract.escaping import printable
from pdfgauntlet.reports.folder import SIGNATURE
from pdfgauntlet.reports.summary import Item, Summary, excuse, label, once_a_crash
from pdfgauntlet.reports.terminal import item_text
from pdfgauntlet.results import NO_ANSWER, by_case


def junit_report(summary: Summary) -> str:
    objections = by_case(once_a_crash(summary.objections))
    root = Element("testsuites", name="pdfgauntlet")
    suites = {name: SubElement(root, "testsuite", name=printable(name)) for name in summary.names}
    for (name, case), results in summary.by_case.items():
        classname = f"{name}.{summary.cases[case].bug_class}"
        test = SubElement(suites[name], "testcase", classname=printable(classname), name=printable(case))
        if (name, case) in objections:
            _add_failure(test, summary.items(objections[name, case]))
        elif reason := excuse(results):
            SubElement(test, "skipped", message=printable(reason))
    for element in root, *suites.values():
        for count, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
            element.set(count, str(len(element.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n<!-- {SIGNATURE} -->\n{tostring(root, "unicode")}\n'


def _add_failure(test: Element, items: list[Item]) -> None:
    first = items[0]
    message = printable(", ".join(label(item.result) for item in items))
    tag = "error" if first.result.status in NO_ANSWER else "failure"
    SubElement(test, tag, message=message, type=first.heading.lower()).text = "\n\n".join(map(item_text, items))
