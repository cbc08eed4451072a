"""Turns templates, art files and icons into scenes, and reads each file once."""

import binascii
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast
from urllib.parse import unquote, unquote_to_bytes

from generator import limits
from generator.files import Files, Source
from generator.icons import Icons
from generator.problems import Place, Problem, Refusal, error, quote, warning
from generator.scene import Box, Colour, Group, Image, Matrix
from generator.svg import document
from generator.svg.embedded import EmbeddedPictures
from generator.svg.node_cache import NodeCache
from generator.svg.parts import part_as_root
from generator.svg.placement import with_unscaled_strokes
from generator.svg.reading.markup import too_deep, too_much
from generator.svg.reading.tree import DocumentSource, Element, TreeReader
from generator.svg.scope import BlockSlot, FileDrawing
from generator.svg.structure import element_to_node
from generator.svg.styling.style import Style
from generator.svg.walk import Walk
from generator.text import Typesetter
from generator.units import Size
from generator.usage import Note, is_costly, notes, recording, spend

if TYPE_CHECKING:
    from generator.svg.filters.rasteriser import FilterRasteriser

T = TypeVar("T")

_LARGEST_FIGURE, _LARGEST_ICON = 190, 12
"""Millimetres: the sizes for which filters are drawn in art whose printed size is up to the caller."""
_NOTHING = FileDrawing(Group(()), Size(1, 1), (1, 1))
_GZIP = b"\x1f\x8b"
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff")
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", re.IGNORECASE)


class Art(NamedTuple):
    """`scene` fills (0, 0) to `size`."""

    scene: Group
    size: Size


def _unzipped(svgz: bytes) -> bytes:
    try:
        data = zlib.decompressobj(wbits=31).decompress(svgz, limits.SOURCE_BYTES + 1)
    except zlib.error:
        raise Refusal(error("bad-image", "the compressed drawing is damaged", hint="save it as plain SVG")) from None
    if len(data) > limits.SOURCE_BYTES:
        message = f"the compressed drawing holds more than {limits.SOURCE_BYTES // 10**6} MB"
        raise Refusal(error("too-large", message, hint="simplify it, or save it as a PNG"))
    return data


class Resolver:
    """Bad input never raises: it adds to `problems`, and the result holds whatever could still be drawn."""

    def __init__(
        self, files: Files, typesetter: Typesetter, icons: Icons, families: tuple[str, ...] = (), language: str = "en"
    ) -> None:
        self.typesetter, self.language = typesetter, language
        self._embedded_pictures = EmbeddedPictures(files)
        self._files, self._icons = files, icons
        self.style = Style(font_family=families)
        self.trees, self._node_cache = TreeReader(), NodeCache()
        self._loaded: dict[object, tuple[object, list[Problem], list[Note]]] = {}
        self._counted_seconds = 0.0
        self._loading: set[object] = set()
        self._icon_art: dict[tuple[str, Colour], Art] = {}
        self._parsed_ahead: dict[tuple[Source, str], Element] = {}

    def parse_ahead(self, expanded: Iterable[tuple[Source, str]]) -> None:
        """Parses templates that `face` is about to be given, as far as the first that has a problem or a cost."""
        self._parsed_ahead = {}
        with suppress(Refusal, RecursionError):
            for template, svg in dict.fromkeys(expanded):
                problems: list[Problem] = []
                with recording() as costs, self._timed(svg, Place(template.name)):
                    root = self.trees.read(svg, DocumentSource(template, template=True), problems)
                if problems or costs:
                    break
                self._parsed_ahead[template, svg] = root

    def face(
        self, svg: str, template: Source, size: Size | None, problems: list[Problem], *, back: bool = False
    ) -> Art:
        """An expanded template, scaled to `size` and not clipped. Without a size, its units are millimetres."""
        origin, place = DocumentSource(template, template=True), Place(template.name)
        found: list[Problem] = []
        art = Art(_NOTHING.scene, size or _NOTHING.size)
        try:
            with recording(), self._timed(svg, place):
                root = self._parsed_ahead.get((template, svg)) or self.trees.read(svg, origin, found)
                walk = Walk(root, origin, self.style, self, self._node_cache, element_to_node, found)
                scene, size = document.face(walk, root, self.style, size, back=back)
            art = self._with_filters_drawn(Art(self._with_unscaled_strokes(scene), size), 1, found)
        except Refusal as refusal:
            found.append(refusal.problem.at(place))
        except RecursionError:
            found.append(too_deep(place).problem)
        problems += dict.fromkeys(found)
        return art

    def has_read(self, notes: Set[Note]) -> bool:
        """Whether any of these is behind the art and icons that it keeps."""
        return any(not notes.isdisjoint(read) for _, _, read in self._loaded.values())

    def forget_faces(self) -> None:
        """Lets go of what it has worked out for templates, and keeps the art and icons."""
        self.trees, self._node_cache = TreeReader(), NodeCache(features=self._node_cache.features)

    @contextmanager
    def _timed(self, text: str, place: Place) -> Iterator[None]:
        """Spends the time that one drawing takes, without that of the other files in it."""
        start, counted = time.thread_time(), self._counted_seconds
        try:
            yield
        finally:
            own = time.thread_time() - start - (self._counted_seconds - counted)
            self._counted_seconds += own
        if is_costly("drawing seconds", own):
            spend("drawing seconds", text, own, too_much(place._replace(line=1)).problem)

    def slot_sizes(self, svg: str, template: Source, size: Size, slots: Mapping[str, BlockSlot]) -> dict[str, Size]:
        """The millimetres that stacks give to each `<g data-block="KEY">`. Problems are left for `face` to report."""
        origin = DocumentSource(template, template=True)
        try:
            root = self.trees.read(svg, origin, [])
            walk = Walk(root, origin, self.style, self, self._node_cache, element_to_node, [], slots)
            document.face(walk, root, self.style, size)
        except (Refusal, RecursionError):
            return {}
        return walk.slot_sizes

    def art(self, source: Source, problems: list[Problem]) -> Art:
        """An SVG, PNG or JPEG file at its own size, clipped to it."""
        drawing = self._file(source, problems)
        return self._with_filters_drawn(Art(drawing.scene, drawing.size), _LARGEST_FIGURE / max(drawing.size), problems)

    def icon(self, name: str, colour: Colour, problems: list[Problem]) -> Art:
        """An icon of height 1, with `colour` as its `currentColor`."""
        drawing = self.icon_drawing(name, colour, problems)
        art = self._with_filters_drawn(Art(drawing.scene, drawing.size), _LARGEST_ICON, problems)
        return self._icon_art.setdefault((name, colour), art)

    def _with_unscaled_strokes(self, scene: Group) -> Group:
        return with_unscaled_strokes(scene) if "unscaled" in self._node_cache.features else scene

    def _with_filters_drawn(self, art: Art, scale: float, problems: list[Problem]) -> Art:
        if "filter" not in self._node_cache.features:
            return art
        return Art(self._rasteriser.rasterised(art.scene, Box(0, 0, *art.size), scale, problems), art.size)

    @cached_property
    def _rasteriser(self) -> "FilterRasteriser":
        from generator.svg.filters.rasteriser import FilterRasteriser

        return FilterRasteriser()

    def icon_drawing(self, name: str, colour: Colour, problems: list[Problem]) -> FileDrawing:
        def load(found: list[Problem]) -> FileDrawing:
            if picture := self._icons.picture(name):
                drawing = self._file(picture, found)
            else:
                source, text = self._icons.svg(name, found)
                drawing = self._vector(text, source, self.style._replace(color=colour), found)
            width, height = drawing.size
            scene = Group((drawing.scene,), Matrix.scaling(1 / height))
            return drawing._replace(scene=scene, size=Size(width / height, 1))

        return self._once(("icon", name, colour), load, problems, _NOTHING)

    def linked(self, href: str, beside: Source, problems: list[Problem]) -> FileDrawing:
        """What an `image` in the file `beside` points at."""
        if href[:5].lower() == "data:":
            return self._once((href, beside), lambda found: self._embedded(href, beside, found), problems, _NOTHING)
        if not beside.name:
            message = f"an embedded drawing cannot show the file {quote(href)}, so it is left out"
            problems.append(warning("svg-fallback", message, hint="embed that picture too"))
            return _NOTHING
        return self._once((href, beside), lambda found: self._file(self._find(href, beside), found), problems, _NOTHING)

    def _find(self, href: str, beside: Source) -> Source:
        folders = beside.path.parent, self._files.root
        try:
            return self._files.find(href, *folders, what="picture")
        except Refusal:
            if unquote(href) == href:
                raise
            # Editors write a space in a file's name as %20.
            return self._files.find(unquote(href), *folders, what="picture")

    def outermost_element(self, href: str, beside: Source, problems: list[Problem]) -> tuple[Element, Source] | None:
        """The outermost element of the SVG file that a `use` points into."""

        def load(found: list[Problem]) -> tuple[Element, Source] | None:
            source = self._find(href, beside)
            content = self._content(source, found)
            if isinstance(content, FileDrawing):
                raise Refusal(error("bad-image", f"{quote(source.name)} is not SVG", hint="draw it with <image>"))
            return None if content is None else (content, source)

        return self._once(("document", href, beside), load, problems, None)

    def _file(self, source: Source, problems: list[Problem]) -> FileDrawing:
        def load(found: list[Problem]) -> FileDrawing:
            content = self._content(whole := source._replace(part=""), found)
            if not isinstance(content, Element):
                return content or _NOTHING
            with self._timed(f"{source.name}#{source.part}", Place(source.name)):
                return self._draw_art(content, whole, self.style, found, source.part)

        return self._once(source, load, problems, _NOTHING)

    def _content(self, source: Source, problems: list[Problem]) -> Element | FileDrawing | None:
        """An SVG file's outermost element, or a bitmap."""

        def load(found: list[Problem]) -> Element | FileDrawing:
            data = self._files.read_bytes(source)
            if data.startswith(_GZIP):
                text = _unzipped(data).decode(errors="replace")
            elif _MARKUP.match(data):
                declared = _ENCODING.match(data)
                text = self._files.read_text(source, found, declared[1].decode() if declared else None)
            else:
                return self._raster(data, source)
            with self._timed(text, Place(source.name)):
                return self.trees.read(text, DocumentSource(source, template=False), found)

        return self._once(("content", source), load, problems, None)

    def _embedded(self, uri: str, beside: Source, problems: list[Problem]) -> FileDrawing:
        header, _, body = self._embedded_pictures.restored(uri).partition(",")
        data = unquote_to_bytes(body)
        try:
            data = binascii.a2b_base64(data + b"==") if header.lower().endswith("base64") else data
        except binascii.Error:
            raise Refusal(error("bad-image", "the embedded picture is damaged", hint="embed it again")) from None
        data = _unzipped(data) if data.startswith(_GZIP) else data
        if not _MARKUP.match(data):
            return self._raster(data, None)
        # Lines within the embedded text mean nothing in the file, so its problems go to the `image` element.
        found: list[Problem] = []
        try:
            return self._vector(data.decode(errors="replace"), beside._replace(name=""), self.style, found)
        finally:
            problems += found

    def _raster(self, data: bytes, source: Source | None) -> FileDrawing:
        start = time.thread_time()
        from generator.images.reading import read_picture

        picture, size = read_picture(data, source)
        self._counted_seconds += time.thread_time() - start  # pictures are limited by their pixels
        return FileDrawing(Group((Image(picture, Box(0, 0, *size)),)), size, (picture.width, picture.height))

    def _vector(self, text: str, source: Source, style: Style, problems: list[Problem]) -> FileDrawing:
        with self._timed(text, Place(source.name)):
            root = self.trees.read(text, DocumentSource(source, template=False), problems)
            return self._draw_art(root, source, style, problems)

    def _draw_art(
        self, root: Element, source: Source, style: Style, problems: list[Problem], part: str = ""
    ) -> FileDrawing:
        walk = Walk(
            root, DocumentSource(source, template=False), style, self, self._node_cache, element_to_node, problems
        )
        drawing = document.art(walk, part_as_root(walk, root, part, style) if part else root, style)
        return drawing._replace(scene=self._with_unscaled_strokes(drawing.scene))

    def _once(self, key: object, load: Callable[[list[Problem]], T], problems: list[Problem], failed: T) -> T:
        """Loads something the first time that it is asked for, and repeats its problems and notes every time."""
        if key in self._loading:
            problems.append(error("bad-svg", "the picture includes itself", hint="remove the <image> that does it"))
            return failed
        if key not in self._loaded:
            found: list[Problem] = []
            result = failed
            self._loading.add(key)
            try:
                with recording() as read:
                    result = load(found)
            except Refusal as refusal:
                found.append(refusal.problem)
            except RecursionError:
                found.append(too_deep(None).problem)
            finally:
                self._loading.discard(key)
            self._loaded[key] = result, list(dict.fromkeys(found)), read
        loaded, found, read = self._loaded[key]
        notes().extend(read)
        problems += found
        return cast(T, loaded)
