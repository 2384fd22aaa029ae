"""The templates that all HTML reports share."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from gauntlet_contract.escaping import printable
from pdfgauntlet.reports.folder import SIGNATURE


def render(template: str, **values: object) -> str:
    """Fill a template from `reports/templates`. Every value is escaped."""
    return _environment().get_template(template).render(values, signature=SIGNATURE)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pdfgauntlet.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["printable"] = printable
    return environment
