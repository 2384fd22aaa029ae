"""What content streams name: fonts, forms, graphics states and layers. Each is loaded once for a document."""

from typing import Any

from gauntlet_reference.reading.faces import Face
from gauntlet_reference.reading.fonts import load_face
from gauntlet_reference.reading.objects import Dictionary, as_dictionary, as_list, as_name, resolved
from gauntlet_reference.reading.syntax import values

_MOST_FACES = 200  # kept at once; a file merged from a thousand others has fonts of its own for each page


class Library:
    """What a document's pages share."""

    def __init__(self, catalog: Dictionary) -> None:
        self._faces: dict[int, tuple[Dictionary, Face]] = {}  # holding the dictionary keeps its id its own
        settings = as_dictionary(as_dictionary(catalog.get("OCProperties")).get("D"))
        self._hidden_layers = [as_dictionary(layer) for layer in as_list(settings.get("OFF"))]

    def face(self, font: Dictionary) -> Face:
        entry = self._faces.pop(id(font), None) or (font, load_face(font))
        self._faces[id(font)] = entry
        if len(self._faces) > _MOST_FACES:
            del self._faces[next(iter(self._faces))]
        return entry[1]

    def is_hidden(self, layer: object) -> bool:
        """Whether optional content is off when the file is opened."""
        if not self._hidden_layers:
            return False
        entry = as_dictionary(layer)
        members = as_list(entry.get("OCGs")) or [entry.get("OCGs", entry)]
        return all(any(as_dictionary(member) is hidden for hidden in self._hidden_layers) for member in members)


class Resources:
    """The resources of a page or form, looked up by the unparsed operand that names them."""

    def __init__(self, dictionary: Dictionary, library: Library) -> None:
        self.library = library
        self._dictionary = dictionary
        self._found: dict[tuple[str, str], Any] = {}
        self._fonts: dict[str, tuple[Face, float]] = {}

    def find(self, category: str, operand: str) -> Any:
        if (category, operand) not in self._found:
            self._found[category, operand] = self.named(category, next(reversed(values(operand)), None))
        return self._found[category, operand]

    def named(self, category: str, name: object) -> Any:
        return resolved(as_dictionary(self._dictionary.get(category)).get(as_name(name)))

    def font(self, operands: str) -> tuple[Face, float]:
        """The face and size that Tf selects. Viewers stand in Helvetica for a font that is missing."""
        if operands not in self._fonts:
            name, size = values(operands)[-2:]
            self._fonts[operands] = self.library.face(as_dictionary(self.named("Font", name))), float(size)
        return self._fonts[operands]

    def is_tint(self, operand: str) -> bool:
        space = as_list(self.find("ColorSpace", operand))
        return bool(space) and as_name(space[0]) in ("Separation", "DeviceN")
