"""Any extractor, in any language, behind one call: `resolve` a name, open a `Session`, hand it PDFs."""

from pdfgauntlet.extractors.model import CannotStart, Extraction, Extractor
from pdfgauntlet.extractors.resolving import resolve
from pdfgauntlet.extractors.session import Session

__all__ = ["CannotStart", "Extraction", "Extractor", "Session", "resolve"]
