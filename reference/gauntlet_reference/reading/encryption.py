"""pdfminer's security handlers, made to agree with viewers on which files need a password."""

from pdfminer.pdfdocument import PDFDocument, PDFPasswordIncorrect, PDFStandardSecurityHandlerV5
from pdfminer.psparser import literal_name

_PARTS = ("StmF", "StrF")  # the keys that name the cipher for streams and for strings


class _Aes256Handler(PDFStandardSecurityHandlerV5):
    def authenticate(self, password: str) -> bytes | None:
        """An owner's password that was left empty is no key to a file whose user has one."""
        if not password and self._password_hash(b"", self.u_validation_salt) != self.u_hash:
            return None
        return super().authenticate(password)


class Unlocking(PDFDocument):
    security_handler_registry = PDFDocument.security_handler_registry | {5: _Aes256Handler}

    def _initialize_password(self, password: str = "") -> None:
        """One password serves a whole batch, so a file that needs none opens in spite of it."""
        settings = self.encryption[1] if self.encryption else {}
        if "CF" in settings and all(literal_name(settings.get(key, "Identity")) == "Identity" for key in _PARTS):
            return  # only attachments are encrypted
        try:
            super()._initialize_password(password)
        except (PDFPasswordIncorrect, ValueError):  # the second: it has characters that no password may have
            super()._initialize_password("")
