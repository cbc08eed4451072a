"""Exports an SVG of each face, which needs no font or other file, and says its words to a screen reader."""

import re
from functools import partial

import svgwrite

from generator.export.framing import Cutout, cutouts
from generator.export.input import ExportInput
from generator.export.plan import ExportPlan, ExportRequest, PlainFile
from generator.export.transcript import transcript
from generator.scene import WHITE, Box, Clip, Group, Path, Shape
from generator.svg.writer import as_elements

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_END = "</svg>"


def plan_svg(game: ExportInput, request: ExportRequest) -> ExportPlan:
    return ExportPlan(
        [PlainFile(f"{each.stem}.svg", partial(_svg, each, game.language)) for each in cutouts(game, request)]
    )


def _svg(cutout: Cutout, language: str) -> bytes:
    page = cutout.page
    width, height = (f"{side:.7g}" for side in page.size)
    document = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False)
    document.update({"role": "img", "xml:lang": language})
    document.set_desc(_NOT_XML.sub("", cutout.title), _NOT_XML.sub("", transcript(page.scene)) or None)
    # Viewers differ in what they put behind a drawing, and in whether they show what lies beyond its edge.
    whole = Box(0, 0, *page.size)
    paper = Shape(Path.rectangle(whole.grown(1)), WHITE)
    scene = Group((paper, page.scene), clip=Clip(cutout.outline or Path.rectangle(whole)))
    opening = document.tostring().removesuffix(_END)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{opening}\n{as_elements(scene)}{_END}\n'.encode()
