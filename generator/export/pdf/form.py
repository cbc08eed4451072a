"""Writes the widgets of a PDF form. They draw nothing until they are filled in."""

from graphlib import CycleError, TopologicalSorter

from generator.export.pdf.objects import Entries, Entry, Objects, ref
from generator.scene import FormField
from generator.units import POINT

_INK = "0.1 0.15 0.5"
_CROSS = f"{_INK} RG 1.2 w 1 J 2.5 2.5 m 7.5 7.5 l 2.5 7.5 m 7.5 2.5 l S"
_PRINTED = 4
_MULTILINE = 1 << 12
# The result stays blank until one of its fields has a number. A ticked box counts as 1.
_SCRIPT = (
    "var doc = this, filled = false;"
    " function v(n) {"
    ' var field = doc.getField("text-" + n) || doc.getField("check-" + n);'
    ' var text = String(field.value).replace(",", ".").replace(/^ *[-\\u2212\\u2013] */, "-");'
    ' var number = text == "Yes" ? 1 : parseFloat(text);'
    " if (isNaN(number)) return 0; filled = true; return number; }"
    " var result = %s;"
    ' event.value = filled && isFinite(result) ? String(Math.round(result * 100) / 100) : "";'
)


class Form:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._widgets: list[str] = []
        self._inputs: dict[int, list[int]] = {}
        """For each widget that is worked out, the positions of those that it reads."""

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
        if field.formula:
            own = {**own, "AA": {"C": {"S": "/JavaScript", "JS": self._script(field)}}}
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
            "CO": [self._widgets[index] for index in self._calculation_order()] or None,
        }

    def _script(self, field: FormField) -> str:
        """Made of the program's own names for fields, and of numbers and signs."""
        here = len(self._widgets)
        self._inputs[here] = [here + part for part in field.formula if isinstance(part, int)]
        parts = (f"v({here + part + 1})" if isinstance(part, int) else part for part in field.formula)
        return ref(self._objects.stream({}, (_SCRIPT % " ".join(parts)).encode("ascii")))

    def _calculation_order(self) -> list[int]:
        """Each after those that it reads. Formulas that read each other are worked out once, in the order drawn."""
        try:
            return [index for index in TopologicalSorter(self._inputs).static_order() if index in self._inputs]
        except CycleError:
            return list(self._inputs)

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
