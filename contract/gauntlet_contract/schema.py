"""The Document's JSON Schema. `python -m gauntlet_contract.schema` prints what document.schema.json holds."""

from typing import Any

import msgspec

from gauntlet_contract.document import Document
from gauntlet_contract.files import to_json


def document_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Document)}


if __name__ == "__main__":
    print(to_json(document_schema()), end="")
