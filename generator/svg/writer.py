"""Writes a scene as SVG that stands alone: glyphs as outlines, pictures as data, and what repeats defined once.

Nothing that a user wrote reaches it as text, so it can name no file, font or address.
"""

from base64 import b64encode
from collections.abc import Iterable

from generator.scene.geometry import IDENTITY, Box, Matrix, Path
from generator.scene.glyphs import Font
from generator.scene.nodes import (
    Colour,
    Filter,
    GlyphRun,
    Group,
    Image,
    LinearGradient,
    Mask,
    Node,
    Paint,
    Pattern,
    Picture,
    Primitive,
    Shape,
    Stroke,
)
from generator.scene.reach import PaintBounds, repeated
from generator.scene.tone import hexadecimal

_SEGMENTS = str.maketrans({"M": "M%.7g %.7g", "L": "L%.7g %.7g", "C": "C" + "%.7g " * 5 + "%.7g"})
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def as_svg(scene: Group, view: Box, width: float, height: float, unit: str = "mm") -> str:
    """The part of `scene` within `view`, stretched to `width` and `height`."""
    size = f'width="{width:.7g}{unit}" height="{height:.7g}{unit}" viewBox="{_numbers(view)}"'
    return f'<svg {_NAMESPACES} {size} preserveAspectRatio="none">\n{as_elements(scene)}</svg>\n'


def as_elements(scene: Group) -> str:
    """What goes inside an `svg` element, which must declare the `xlink` prefix."""
    writer = _Writer(scene)
    body = writer.node(scene)
    return f"<defs>{writer.definitions()}</defs>\n{body}"


class _Writer:
    def __init__(self, scene: Group) -> None:
        self._repeated = repeated([scene])
        self._bounds = PaintBounds()
        self._ids: dict[tuple[str, str, str], str] = {}
        self._written: dict[int, str] = {}
        self._glyphs: dict[tuple[Font, int], str] = {}
        self._pictures: dict[tuple[Picture, bool], str] = {}

    def definitions(self) -> str:
        return "".join(_tag(tag, f' id="{name}"{rest}', inner) for (tag, rest, inner), name in self._ids.items())

    def node(self, node: Node) -> str:
        if id(node) not in self._written:
            if isinstance(node, Group):
                text = self._group(node)
            elif isinstance(node, Image):
                text = self._image(node)
            else:
                text = self._shape(node) if isinstance(node, Shape) else self._run(node)
            shared = text and id(node) in self._repeated
            self._written[id(node)] = _use(self._define("g", "", text)) if shared else text
        return self._written[id(node)]

    def _define(self, tag: str, attributes: str, inner: str = "") -> str:
        return self._ids.setdefault((tag, attributes, inner), f"d{len(self._ids)}")

    def _group(self, group: Group) -> str:
        inner = "".join(map(self.node, group.shown))
        if isinstance(group.filter, Filter):
            inner = _tag("g", f' filter="url(#{self._filter(group.filter)})"', inner)
        attributes = _transform("transform", group.transform)
        if group.clip:
            outline = f' d="{_data(group.clip.path)}"' + ' clip-rule="evenodd"' * group.clip.even_odd
            attributes += f' clip-path="url(#{self._define("clipPath", "", _tag("path", outline))})"'
        if group.mask:
            attributes += f' mask="url(#{self._mask(group.mask, self._bounds.inner(group))})"'
        if group.opacity < 1:
            attributes += f' opacity="{group.opacity:.4g}"'
        if group.blend != "normal" or group.isolated:
            attributes += f' style="isolation:isolate;mix-blend-mode:{group.blend}"'
        return _tag("g", attributes, inner) if attributes and inner else inner

    def _mask(self, mask: Mask, area: Box) -> str:
        kind = "" if mask.luminance else ' style="mask-type:alpha"'
        return self._define("mask", f' maskUnits="userSpaceOnUse"{_box(area)}{kind}', self.node(mask.content))

    def _filter(self, effect: Filter) -> str:
        inner = "".join(map(self._primitive, effect.primitives))
        return self._define("filter", f' filterUnits="userSpaceOnUse"{_box(effect.region)}', inner)

    def _primitive(self, primitive: Primitive) -> str:
        attributes = "".join(
            f' {name}="{value if isinstance(value, str) else _numbers(value)}"' for name, value in primitive.settings
        )
        if primitive.content:
            attributes += f' xlink:href="#{self._define("g", "", self.node(primitive.content))}"'
        return _tag(primitive.kind, attributes, "".join(map(self._primitive, primitive.parts)))

    def _image(self, image: Image) -> str:
        key = picture, smooth = image.picture, image.smooth
        if key not in self._pictures:
            from generator.images.resizing import as_file

            kind, data = as_file(picture)
            blocky = "" if smooth else ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"'
            size = f' width="{picture.width}" height="{picture.height}" preserveAspectRatio="none"{blocky}'
            link = f' xlink:href="data:image/{kind};base64,{b64encode(data).decode()}"'
            self._pictures[key] = self._define("image", size + link)
        x, y, width, height = image.box
        return _use(self._pictures[key], Matrix(width / picture.width, 0, 0, height / picture.height, x, y))

    def _shape(self, shape: Shape) -> str:
        if not shape.fill and not shape.stroke:
            return ""
        paints = self._paint("fill", shape.fill) + ' fill-rule="evenodd"' * shape.even_odd + self._stroke(shape.stroke)
        return _tag("path", f' d="{_data(shape.path)}"{paints}')

    def _run(self, run: GlyphRun) -> str:
        # A stroke's width and a gradient's place would be scaled along with a glyph that is used.
        if run.stroke or not isinstance(run.fill, Colour):
            return self._shape(Shape(run.outlines(), run.fill, run.stroke))
        uses = (_use(self._glyph(run.font, glyph), matrix) for glyph, matrix in run.placed() if run.font.ink(glyph))
        return _tag("g", self._paint("fill", run.fill), "".join(uses))

    def _glyph(self, font: Font, glyph: int) -> str:
        if (font, glyph) not in self._glyphs:
            self._glyphs[font, glyph] = self._define("path", f' d="{_data(font.outline(glyph))}"')
        return self._glyphs[font, glyph]

    def _stroke(self, stroke: Stroke | None) -> str:
        if not stroke:
            return ""
        text = self._paint("stroke", stroke.paint) + f' stroke-width="{stroke.width:.7g}"'
        text += f' stroke-linecap="{stroke.cap}"' * (stroke.cap != "butt")
        text += f' stroke-linejoin="{stroke.join}"' * (stroke.join != "miter")
        text += f' stroke-miterlimit="{stroke.miter_limit:.7g}"' * (stroke.miter_limit != 4)
        if stroke.dashes:
            text += f' stroke-dasharray="{_numbers(stroke.dashes)}" stroke-dashoffset="{stroke.dash_offset:.7g}"'
        return text

    def _paint(self, role: str, paint: Paint | None) -> str:
        if paint is None:
            return f' {role}="none"'
        if isinstance(paint, Colour):
            return f' {role}="{hexadecimal(paint)}"' + _opacity(role, paint.alpha)
        if isinstance(paint, Pattern):
            tile = f'{_box(paint.tile)} viewBox="{_numbers(paint.tile)}"'
            attributes = f' patternUnits="userSpaceOnUse"{tile}{_transform("patternTransform", paint.transform)}'
            name = self._define("pattern", attributes, self.node(paint.content))
            return f' {role}="url(#{name})"' + _opacity(role, paint.opacity)
        tag, count = ("linearGradient", 4) if isinstance(paint, LinearGradient) else ("radialGradient", 6)
        geometry = "".join(f' {name}="{getattr(paint, name):.7g}"' for name in paint._fields[:count])
        geometry += f' gradientUnits="userSpaceOnUse" spreadMethod="{paint.spread}"'
        stops = "".join(
            _tag("stop", f' offset="{offset:.7g}" stop-color="{hexadecimal(colour)}"{_opacity("stop", colour.alpha)}')
            for offset, colour in paint.stops
        )
        name = self._define(tag, geometry + _transform("gradientTransform", paint.transform), stops)
        return f' {role}="url(#{name})"'


def _tag(name: str, attributes: str, inner: str = "") -> str:
    return f"<{name}{attributes}>\n{inner}</{name}>\n" if inner else f"<{name}{attributes}/>\n"


def _use(name: str, matrix: Matrix = IDENTITY) -> str:
    return _tag("use", f' xlink:href="#{name}"{_transform("transform", matrix)}')


def _transform(name: str, matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f' {name}="matrix({_numbers(matrix)})"'


def _opacity(role: str, alpha: float) -> str:
    return f' {role}-opacity="{alpha:.4g}"' if alpha < 1 else ""


def _box(box: Box) -> str:
    return "".join(f' {name}="{value:.7g}"' for name, value in zip(Box._fields, box, strict=True))


def _data(path: Path) -> str:
    return path.verbs.translate(_SEGMENTS) % path.numbers


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.7g}" for value in values)
