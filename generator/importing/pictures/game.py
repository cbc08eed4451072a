"""Turns a folder of pictures into a game's folder, with its contact sheet."""

import hashlib
import io
import math
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from PIL import Image, ImageOps

from generator import limits
from generator.export.names import readable_name
from generator.files.names import SUFFIX_BY_FORMAT
from generator.game.components.names import OUTPUT_NAMES
from generator.importing.artwork import IMPORTED_SUFFIXES, files_within
from generator.importing.contact_sheet import face_thumbnail, write_contact_sheet
from generator.importing.folder import write_new_file
from generator.importing.pdf.document import MOST_PAGES
from generator.importing.pdf.game import import_pdf
from generator.importing.picture_game import (
    ART,
    FINEST_DPI,
    FacePicture,
    ImportReport,
    PictureCard,
    PictureDeck,
    PictureSheet,
    describe_deck,
    write_picture_game,
)
from generator.importing.pictures.measuring import (
    CardSize,
    PictureSize,
    bleed_around,
    card_size,
    page_size,
    size_by_shape,
)
from generator.importing.pictures.names import (
    NamedCard,
    PictureName,
    are_lettered_pairs,
    natural_order,
    pair_names,
    read_name,
)
from generator.importing.settings import ImportProgress, ImportSettings
from generator.importing.sizes import oriented_like, size_name
from generator.problems import Place, Problem, Refusal, UsageError, counted, error, quote, warning
from generator.units import INCH, Size

_READ_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
_OTHER_PICTURES = (".svg", ".pdf", ".psd", ".heic", ".avif", ".ai", ".xcf")
_TAKEN_NAMES = {*OUTPUT_NAMES, "pages", "con", "prn", "aux", "nul"}
_MOST_PICTURES = 10_000


class _Picture(NamedTuple):
    path: Path
    size: PictureSize
    digest: bytes


def import_pictures(
    named: Path, folder: Path, title: str, settings: ImportSettings, progress: ImportProgress | None
) -> ImportReport:
    """`named` is a folder or one picture. Raises `Refusal` where it is in doubt, or if a picture cannot be read."""
    source, files = (named, files_within(named)) if named.is_dir() else (named.parent, iter([named]))
    found = sorted((PurePosixPath(*path.relative_to(source).parts) for path in files), key=natural_order)
    paths = [path for path in found if path.suffix.lower() in IMPORTED_SUFFIXES]
    if len(paths) > _MOST_PICTURES:
        raise Refusal(error("too-large", f"the folder has more than {_MOST_PICTURES:,} pictures", hint="split it"))
    pictures = {path: _measure(source, path) for path in paths}
    pages = {path: size for path in paths if (size := page_size(pictures[path].size))}
    if settings.grid or (len(pages) == len(paths) and not settings.size):
        return _import_as_pages(named, pictures, folder, title, settings, progress)
    if flag := next((name for name in settings.given() if name not in ("size", "resize", "backs")), None):
        raise UsageError(f"--{flag} is for pages with several cards; these pictures are one card each")
    pages = pages if len(pages) < len(paths) else {}
    cards, notes, doubts = _named_cards([read_name(path) for path in paths if path not in pages], settings.backs)
    sizes = _card_sizes([pictures[card.front.path] for card in cards], settings.card_size(), source)
    writer = _PictureWriter(source, folder)
    decks = list(_decks(cards, pictures, sizes, writer, progress))
    sheets = [PictureSheet(path.stem, writer.write(pictures[path]), size) for path, size in pages.items()]
    problems = write_picture_game(
        folder, title, decks, sheets, resize=settings.new_size(), dpi=writer.finest_dpi, source=Place(named.name)
    )
    notes = [
        *(
            describe_deck(deck.size, [card.copies for card in deck.cards], [card.back for card in deck.cards])
            for deck in decks
        ),
        *list(dict.fromkeys(f"Pictures of {w} x {h} pixels are {size.reason}." for (w, h, _), size in sizes.items()))[
            :5
        ],
        *notes,
        *[f"Kept whole, as sheets: {_listed(list(pages))}."] * bool(pages),
    ]
    write_contact_sheet(folder, notes, (), decks)
    if others := [path for path in found if path.suffix.lower() in _OTHER_PICTURES]:
        hint = "save cards as PNG or JPEG; import a PDF by its own name"
        problems.append(warning("not-copied", f"left out, as not PNG, JPEG or the like: {_listed(others)}", hint=hint))
    total = counted(sum(card.copies for deck in decks for card in deck.cards), "card")
    summary = f"{total}, from the pictures in {quote(named.name)}"
    return ImportReport(summary, notes, [*doubts, *writer.problems, *problems], list(pages.values()))


def _listed(paths: Sequence[PurePosixPath]) -> str:
    return ", ".join(map(quote, paths[:3])) + f" and {len(paths) - 3:,} more" * (len(paths) > 3)


@contextmanager
def _opened(path: Path, source: Path) -> Iterator[Image.Image]:
    place = Place(path.relative_to(source).as_posix())
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_READ_FORMATS) as picture:
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            yield picture
    except Image.DecompressionBombError:
        message = f"the picture has more than {limits.PICTURE_PIXELS // 10**6} megapixels"
        raise Refusal(error("too-large", message, place, hint="scale it down")) from None
    except (OSError, SyntaxError, ValueError):
        hint = "save it again as PNG or JPEG, or take it out of the folder"
        raise Refusal(error("bad-image", "the file is damaged, or is not a picture", place, hint=hint)) from None


def _measure(source: Path, name: PurePosixPath) -> _Picture:
    with _opened(source / name, source) as picture:
        sideways = picture.format != "PNG" and picture.getexif().get(0x0112, 1) > 4
        width, height = picture.size[::-1] if sideways else picture.size
        dpi = float(picture.info.get("dpi", (0,))[0])
        digest = hashlib.blake2b((source / name).read_bytes(), digest_size=16).digest()
    return _Picture(source / name, PictureSize(width, height, round(dpi) if 0 < dpi < 1e5 else None), digest)


def _import_as_pages(
    named: Path,
    pictures: dict[PurePosixPath, _Picture],
    folder: Path,
    title: str,
    settings: ImportSettings,
    progress: ImportProgress | None,
) -> ImportReport:
    """Scans, and sheets saved as pictures, are the pages of a PDF in all but name."""
    if len(pictures) > MOST_PAGES:
        raise Refusal(error("too-large", f"the folder has more than {MOST_PAGES:,} pages", hint="split it"))
    with tempfile.TemporaryDirectory(prefix="printplay-") as scratch:
        pdf = Path(scratch, "pages.pdf")
        for index, (path, size, _) in enumerate(pictures.values()):
            paper = page_size(size) or size.at(size.stated[0] if size.stated else 300)
            with _opened(path, named if named.is_dir() else named.parent) as file:
                page = ImageOps.exif_transpose(file).convert("RGBA")
            page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page).convert("RGB")
            page.save(pdf, append=bool(index), resolution=size.width / paper.width * INCH, quality=97, subsampling=0)
        return import_pdf(pdf, folder, title, settings, progress, named.name)


def _named_cards(names: Sequence[PictureName], backs: str | None) -> tuple[list[NamedCard], list[str], list[Problem]]:
    """The cards, with notes and warnings."""
    if backs in ("first", "last") and len(names) > 1:
        back = names[0 if backs == "first" else -1]
        return [NamedCard(name, back) for name in names if name is not back], [], []
    if backs == "long" and len(names) % 2 == 0:
        return [NamedCard(*pair) for pair in zip(names[::2], names[1::2], strict=True)], [], []
    if backs not in (None, "none"):
        raise UsageError(
            "for a folder of cards, --backs is first, last, none, or long if every second picture is a back; "
            "or name the backs, as in back.png"
        )
    cards, spare = pair_names(names)
    if not cards:
        raise Refusal(error("import-doubt", "every picture is named as a back", hint="add the fronts to the folder"))
    if backs == "none":
        return [card._replace(back=None) for card in cards], [], []
    bare = [card.front.path for card in cards if not card.back]
    if spare and bare:
        message = f"no front goes with {_listed([name.path for name in spare])}, and no back with {_listed(bare)}"
        hint = "name each back after its front, as in wolf.png and wolf-back.png; or add --backs none"
        raise Refusal(error("import-doubt", message, Place(str(spare[0].path)), hint=hint))
    shared = [back.path for back, uses in Counter(card.back for card in cards).items() if back and uses > 1]
    notes = [f"Used as the back of several cards: {_listed(shared)}."] * bool(shared)
    doubts = []
    if spare:
        message = f"left out, as backs that no front needs: {_listed([name.path for name in spare])}"
        doubts.append(warning("import-doubt", message, hint='if one is a card, end its name with "-front"'))
    elif len(bare) == len(cards) and are_lettered_pairs(names):
        message = f"{_listed(bare[:2])} and the like are printed as two cards, but may be the sides of one"
        doubts.append(warning("import-doubt", message, hint="add --backs long to pair them, or else --backs none"))
    if len(bare) == len(cards):
        notes.append("No backs were found; if there is one, name it back.png.")
    return cards, notes, doubts


def _card_sizes(fronts: Sequence[_Picture], given: Size | None, source: Path) -> dict[PictureSize, CardSize]:
    order = [size for size, _ in Counter(picture.size for picture in fronts).most_common()]
    if given:
        return {size: CardSize(oriented_like(given, size.at(1)), f"printed at {given}") for size in order}
    sizes = {size: known for size in order if (known := card_size(size))}
    for size in order:
        known = sizes.get(size) or size_by_shape(size, [each.size for each in sizes.values()])
        if not known:
            file = next(picture.path for picture in fronts if picture.size == size).relative_to(source).as_posix()
            message = f"a picture of {size.width} x {size.height} pixels does not say how large a card it is"
            hint = "add --size, such as poker or 63x88mm, and --grid if it holds several; or move it, if it is no card"
            raise Refusal(error("import-doubt", message, Place(file), hint=hint))
        sizes[size] = known
    return sizes


class _PictureWriter:
    """Copies each picture into the game once. One that must be turned or converted is saved as a PNG."""

    def __init__(self, source: Path, folder: Path) -> None:
        self._source, self._folder = source, folder
        self._files: dict[tuple[bytes, int], str] = {}
        self._faces: dict[tuple[str, Size], FacePicture] = {}
        self._misshapen: set[tuple[PictureSize, Size]] = set()
        self.finest_dpi = 600
        self.problems: list[Problem] = []

    def face(self, picture: _Picture, size: Size, turn: int) -> FacePicture:
        bleed = bleed_around(picture.size, size)
        if bleed is None and (picture.size, size) not in self._misshapen:
            self._misshapen.add((picture.size, size))
            message = f"pictures of {picture.size.width} x {picture.size.height} pixels are stretched to fill {size}"
            place = Place(picture.path.relative_to(self._source).as_posix())
            self.problems.append(warning("resized", message, place, hint="give them the card's shape, or add --size"))
        dpi = max(picture.size[:2]) / (max(size) + 2 * (bleed or 0)) * INCH
        self.finest_dpi = min(max(self.finest_dpi, math.ceil(dpi - 5)), FINEST_DPI)
        lies_right = oriented_like(size, picture.size.at(1)) == size
        file = self.write(picture, 0 if lies_right else turn)
        if (file, size) not in self._faces:
            thumbnail = face_thumbnail((self._folder / file).read_bytes(), size, bleed or 0)
            self._faces[file, size] = FacePicture(file, bleed or 0, thumbnail)
        return self._faces[file, size]

    def write(self, picture: _Picture, turn: int = 0) -> str:
        if (picture.digest, turn) not in self._files:
            with _opened(picture.path, self._source) as file:
                suffix = None if turn else SUFFIX_BY_FORMAT.get(file.format or "")
                file.load()
                data = picture.path.read_bytes() if suffix else _as_png(file, turn)
            name = f"{ART}/{len(self._files) + 1:03}-{readable_name(picture.path.stem)}{suffix or '.png'}"
            write_new_file(self._folder, name, data)
            self._files[picture.digest, turn] = name
        return self._files[picture.digest, turn]


def _as_png(picture: Image.Image, turn: int) -> bytes:
    upright_picture = ImageOps.exif_transpose(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
    file = io.BytesIO()
    upright_picture.rotate(turn, expand=True).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _decks(
    cards: Sequence[NamedCard],
    pictures: dict[PurePosixPath, _Picture],
    sizes: dict[PictureSize, CardSize],
    writer: _PictureWriter,
    progress: ImportProgress | None,
) -> Iterator[PictureDeck]:
    """One for each folder and size. Cards that lie the other way from most of their deck are turned."""
    groups: dict[tuple[tuple[str, ...], Size], list[NamedCard]] = {}
    for card in cards:
        groups.setdefault((card.front.deck, sizes[pictures[card.front.path].size].size.upright()), []).append(card)
    taken = set(_TAKEN_NAMES)
    for number, ((folders, _), group) in enumerate(groups.items(), 1):
        size = Counter(sizes[pictures[card.front.path].size].size for card in group).most_common(1)[0][0]
        designs: dict[tuple[FacePicture, FacePicture | None], PictureCard] = {}
        for done, (front, back) in enumerate(group):
            if progress:
                progress("Reading pictures", done, len(group))
            faces = writer.face(pictures[front.path], size, 90), back and writer.face(pictures[back.path], size, -90)
            first = designs.get(faces, PictureCard(front.name.replace("_", " ") or f"Card {done + 1}", 0, *faces))
            designs[faces] = first._replace(copies=first.copies + front.copies)
        wishes = (
            readable_name(" ".join(folders)) if folders else "main",
            size_name(size),
            f"deck-{number}",
            f"deck-{number}-2",
        )
        name = next(wish for wish in wishes if wish and wish not in taken)
        taken.add(name)
        yield PictureDeck(name, size, list(designs.values()))
