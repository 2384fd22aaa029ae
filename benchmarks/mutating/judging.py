"""The fixed suite as a judge, with each PDF read once and only the mutated stage run again."""

import pickle
from dataclasses import dataclass

import msgspec

from gauntlet_contract.document import Document
from gauntlet_generators.case import Case
from gauntlet_reference import default, pipeline
from gauntlet_reference.layout.fragments import PageLayout
from gauntlet_reference.reading.pdf import open_pdf
from gauntlet_reference.tables import detection
from gauntlet_reference.trace import Trace
from pdfgauntlet.checks import judge
from pdfgauntlet.checks.model import Capability, Status


@dataclass
class Witness:
    """A case, and what each stage of the unchanged reference makes of it."""

    case: Case

    def __post_init__(self) -> None:
        pdf = open_pdf(self.case.pdf, "")
        self._pages = [pdf.read_page(number) for number in pdf.page_numbers(None)]
        self._claimed = self._claims()
        self._layouts = pickle.dumps(self._lay_out())
        self.document = self._flow(pickle.loads(self._layouts))

    def rerun(self, stage: str) -> Document:
        if stage == "flow":
            return self._flow(pickle.loads(self._layouts))
        return self.document if self._claims() == self._claimed else self._flow(self._lay_out())

    def fails(self, document: Document) -> bool:
        outcomes = judge(self.case.truth, document, frozenset(Capability))
        return any(outcome.status is Status.FAIL for outcome in outcomes)

    def _claims(self) -> bytes:
        return msgspec.msgpack.encode([detection.claim_tables_and_figures(page, Trace()) for page in self._pages])

    def _lay_out(self) -> list[PageLayout]:
        return [pipeline.lay_out_page(page, default.DEFAULT, Trace()) for page in self._pages]

    def _flow(self, layouts: list[PageLayout]) -> Document:
        return pipeline.layouts_to_document(layouts, default.DEFAULT, Trace())
