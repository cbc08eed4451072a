"""Writes cut paths as DXF in millimetres: release 12 and polylines only, which every importer reads."""

from collections.abc import Iterator

from generator.export.cut.paths import CutPaths, Run

_Tag = tuple[int, str | float]
_MILLIMETRES = 4
_COLOURS = {"SCORE": 5, "CUT": 1}


def write_dxf(paths: CutPaths) -> bytes:
    width, height = paths.page
    tags: list[_Tag] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    tags += [(9, "$INSUNITS"), (70, _MILLIMETRES)]
    tags += [(9, "$LIMMIN"), (10, 0), (20, 0), (9, "$LIMMAX"), (10, width), (20, height), (0, "ENDSEC")]
    tags += [(0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LTYPE"), (70, 1)]
    tags += [(0, "LTYPE"), (2, "CONTINUOUS"), (70, 0), (3, "Solid"), (72, 65), (73, 0), (40, 0), (0, "ENDTAB")]
    tags += [(0, "TABLE"), (2, "LAYER"), (70, len(_COLOURS))]
    for layer, colour in _COLOURS.items():
        tags += [(0, "LAYER"), (2, layer), (70, 0), (62, colour), (6, "CONTINUOUS")]
    tags += [(0, "ENDTAB"), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for layer, runs in (("SCORE", paths.scores), ("CUT", paths.cuts)):
        for run in runs:
            tags += _polyline(run, layer, height)
    tags += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in tags).encode()


def _polyline(run: Run, layer: str, height: float) -> Iterator[_Tag]:
    closed = run[0] == run[-1]
    yield from ((0, "POLYLINE"), (8, layer), (62, _COLOURS[layer]), (66, 1), (10, 0), (20, 0), (70, int(closed)))
    for x, y in run[:-1] if closed else run:
        # DXF measures up from the bottom of the page.
        yield from ((0, "VERTEX"), (8, layer), (10, f"{x:.3f}"), (20, f"{height - y:.3f}"))
    yield from ((0, "SEQEND"), (8, layer))
