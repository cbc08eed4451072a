"""Writes the widgets of a PDF form. They draw nothing until they are filled in."""

from generator.export.pdf.objects import Entries, Entry, Objects, ref
from generator.scene import FormField
from generator.units import POINT

_INK = "0.1 0.15 0.5"
_CROSS = f"{_INK} RG 1.2 w 1 J 2.5 2.5 m 7.5 7.5 l 2.5 7.5 m 7.5 2.5 l S"
_PRINTED = 4
_MULTILINE = 1 << 12


class Form:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._widgets: list[str] = []

    def widget(self, field: FormField, rect: str, page: int) -> Entry:
        """Every widget has a name of its own, since those that share one would share their value."""
        common: Entries = {
            "Type": "/Annot",
            "Subtype": "/Widget",
            "T": f"({field.kind}-{len(self._widgets) + 1})",
            "Rect": rect,
            "P": ref(page),
            "F": _PRINTED,
            "MK": {"R": -field.rotation % 360},
        }
        own = self._check() if field.kind == "check" else self._text(field)
        self._widgets.append(ref(self._objects.add({**common, **own})))
        return self._widgets[-1]

    def entries(self) -> Entries | None:
        if not self._widgets:
            return None
        # Viewers can only be relied on to type in one of the standard fonts.
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
        return {
            "Fields": self._widgets,
            "DR": {"Font": {"Helv": ref(self._objects.add(font))}},
            "DA": "(/Helv 0 Tf 0 g)",
        }

    def _check(self) -> Entries:
        looks = {"Yes": self._look(_CROSS), "Off": self._look("")}
        return {"FT": "/Btn", "V": "/Off", "AS": "/Off", "AP": {"N": looks}}

    def _text(self, field: FormField) -> Entries:
        width, height = field.box[2:] if field.rotation % 180 == 0 else field.box[:1:-1]
        size = round(min(14, 0.7 * height / POINT, 0.5 * width / POINT), 1)
        notes = width > 40 and height > 20
        return {
            "FT": "/Tx",
            "Ff": _MULTILINE if notes else 0,
            "Q": 0 if width > 40 else 1,
            "DA": f"(/Helv {size} Tf {_INK} rg)",
            "AP": {"N": self._look("")},
        }

    def _look(self, content: str) -> str:
        return ref(self._objects.drawing({"Type": "/XObject", "Subtype": "/Form", "BBox": "[0 0 10 10]"}, content))
