"""Writes a blank template of a given size, with guides, to draw on in Inkscape."""

import os
from pathlib import Path

from generator.importing.folder import write_new_file
from generator.problems import GameError, error, quote
from generator.scene import Box
from generator.units import POINT, Size

BLEED = 3
SAFE = 3
SMALLEST = 15
"""No narrower piece has room for a name and a text within its safe area."""
_TYPE = "font-family:'Alegreya Sans';line-height:1.2;white-space:pre;fill:#222222"

_PAGE = """<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
     xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
     width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}">
  <sodipodi:namedview id="view" inkscape:document-units="mm" inkscape:current-layer="art" borderlayer="true"
                      pagecolor="#ffffff" inkscape:showpageshadow="false"/>
  <defs>
    <rect id="name-box" {name_box}/>
    <rect id="text-box" {text_box}/>
  </defs>
  <g id="art" inkscape:groupmode="layer" inkscape:label="Art">
    <rect id="background" {bleed} style="fill:#f4efe4"/>
  </g>
  <g id="words" inkscape:groupmode="layer" inkscape:label="Text">
    <text id="name" xml:space="preserve" data-valign="middle"
          style="{type};font-size:{name_size:.3f}px;font-weight:bold;text-align:center;shape-inside:url(#name-box)"
          ><tspan x="{left:g}" y="{name_y:g}">{{{{ card.name }}}}</tspan></text>
    <text id="text" xml:space="preserve" data-if="card.text is defined"
          style="{type};font-size:{text_size:.3f}px;shape-inside:url(#text-box)"
          ><tspan x="{left:g}" y="{text_y:g}">{{{{ card.text | rich }}}}</tspan></text>
  </g>
  <g id="guides" inkscape:groupmode="layer" inkscape:label="Guides (never printed)" sodipodi:insensitive="true"
     data-if="false" style="fill:none;stroke-width:0.15">
    <rect id="bleed" inkscape:label="Bleed: paint up to here" {bleed} style="stroke:#d62828;stroke-dasharray:1,1"/>
    <rect id="trim" inkscape:label="Trim: the cut" {trim} style="stroke:#222222"/>
    <rect id="safe" inkscape:label="Safe: keep text inside" {safe} style="stroke:#1d6fd6;stroke-dasharray:1,1"/>
  </g>
</svg>
"""


def blank_template(size: Size) -> str:
    """The page is the trimmed piece, in millimetres."""
    trim = Box(0, 0, *size)
    inner = trim.grown(-SAFE - min(2, min(size) / 30))
    name_size = min(max(min(size) / 12, 8 * POINT), 28 * POINT)
    text_size = min(max(min(size) / 19, 8 * POINT), 12 * POINT)
    name = inner._replace(height=min(1.7 * name_size, inner.height / 2))
    top = name.bottom if inner.height < 35 else inner.centre[1]
    text = Box(inner.x, top, inner.width, inner.bottom - top)
    boxes = {"trim": trim, "bleed": trim.grown(BLEED), "safe": trim.grown(-SAFE), "name_box": name, "text_box": text}
    return _PAGE.format(
        **size._asdict(),
        **{key: _attributes(box) for key, box in boxes.items()},
        type=_TYPE,
        name_size=name_size,
        text_size=text_size,
        left=round(inner.x, 2),
        name_y=round(name.y + name_size, 2),
        text_y=round(text.y + text_size, 2),
    )


def _attributes(box: Box) -> str:
    return " ".join(f'{name}="{round(length, 3):g}"' for name, length in box._asdict().items())


def write_blank(file: Path, size: Size) -> None:
    """Raises `GameError` if the file is there already, or cannot be made."""
    try:
        write_new_file(file.parent, file.name, blank_template(size))
    except OSError as fault:
        if os.path.lexists(file):
            message, hint = f"{quote(file, 200)} is already there", "choose another name; nothing is ever overwritten"
        else:
            message, hint = f"cannot write {quote(file, 200)}: {fault.strerror}", "choose another name or place"
        raise GameError([error("cannot-write", message, hint=hint)]) from None
