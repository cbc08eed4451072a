"""Writes starting templates for a deck's own fields and size.

The general templates work out every position, so that they suit any card. These state each one, in stacks, so that
the canvas can change all of it.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from generator.editing.templates.bindings import escape_for_template, jinja_lookup
from generator.game.decks.field_roles import (
    BODY_FIELDS,
    COST_FIELDS,
    FLAVOUR_FIELDS,
    KIND_FIELDS,
    PICTURE_FIELDS,
)
from generator.game.labels import default_label
from generator.game.model import Field
from generator.units import Size

_MOST_STATS = 4
_PAPER, _INK = "{{ theme.paper }}", "{{ theme.ink }}"
_EDGE = "{{ theme.accent | mix('black', 0.55) }}"
_TITLE = 'font-family="{{ theme.title_font }}" font-weight="bold"'


def focus_field(fields: Mapping[str, Field], picture: str) -> str:
    """The field that says where a picture is cropped. The general templates read `art_focus`."""
    first = next((name for name, field in fields.items() if field.type == "image"), picture)
    return "art_focus" if picture == first else f"{picture}_focus"


def _is_picture(name: str, field: Field) -> bool:
    return not field.many and (field.type == "image" or (field.type == "text" and name in PICTURE_FIELDS))


class _Parts:
    """Shares the fields out among the usual places on a card, and writes each part. Lengths are for a poker card."""

    def __init__(self, fields: Mapping[str, Field], size: Size, title: str, labels: Mapping[str, str]) -> None:
        self.title, self._labels = escape_for_template(title), labels
        self.width, self.height = size
        self._fields, self._scale = fields, min(size) / 63.5
        left = {name: field for name, field in fields.items() if not name.endswith(("_focus", "_fit"))}

        def take(test: Callable[[str, Field], bool], most: int = 1) -> list[str]:
            found = [name for name, field in left.items() if test(name, field)][:most]
            for name in found:
                del left[name]
            return found

        self.pictures = take(_is_picture)
        self.icons = take(lambda _, field: field.type == "icon" and not field.many)
        self.icon_lists = take(lambda _, field: field.type == "icon")
        self.colours = take(lambda _, field: field.type == "colour" and not field.many)
        self.costs = take(lambda name, field: name in COST_FIELDS and not field.many and field.type != "reference")
        self.kinds = take(lambda name, _: name in KIND_FIELDS)
        self.flavours = take(lambda name, _: name in FLAVOUR_FIELDS)
        self.bodies = take(lambda name, _: name in BODY_FIELDS, most=3)
        self.stats = take(lambda _, field: field.type in ("integer", "number") and not field.many, _MOST_STATS)
        self.others = take(lambda _, field: field.type in ("text", "integer", "number", "reference"), most=6)

    def mm(self, length: float, least: float = 0) -> str:
        return f"{round(max(length * self._scale, least), 1):g}"

    def type_size(self, size: float) -> str:
        return f'font-size="{self.mm(size, 2.2)}"'

    def box(self, inset: float) -> str:
        return f"{inset:g} {inset:g} {round(self.width - 2 * inset, 2):g} {round(self.height - 2 * inset, 2):g}"

    def bleed(self) -> str:
        return f'x="-3" y="-3" width="{self.width + 6:g}" height="{self.height + 6:g}"'

    def hue(self, filters: str = "") -> str:
        base = (
            f"{jinja_lookup('card', self.colours[0])} | default(theme.accent, true)" if self.colours else "theme.accent"
        )
        return f"{{{{ {base}{filters and ' | ' + filters} }}}}"

    def tint(self, share: float) -> str:
        return self.hue(f"mix('{'white' if share > 0 else 'black'}', {abs(share)})")

    def label(self, name: str) -> str:
        return escape_for_template(self._labels.get(name) or default_label(name))

    def shown_if(self, name: str) -> str:
        return f'data-if="{self._has(name)}"'

    def _has(self, name: str) -> str:
        if name in self.pictures and self._fields[name].type == "text":  # which may name a file that is not there yet
            return f"{jinja_lookup('card', name)} is picture"
        numeric = self._fields[name].type in ("integer", "number")
        return jinja_lookup("card", name) + " is defined" * numeric

    def cost(self) -> Iterator[str]:
        side = self.mm(8.4, 6)
        for name in self.costs:
            yield from _stack(
                f'"row" data-width="{side}" data-height="{side}" data-justify="center" data-align="center" '
                + self.shown_if(name),
                f'<rect data-backdrop="" rx="{float(side) / 2:g}" fill="{_PAPER}"/>',
                f'<text {_TITLE} {self.type_size(5.4)} fill="{_INK}" line-height="1">{_value(name, "rich")}</text>',
            )

    def icon_row(self) -> Iterator[str]:
        for name in self.icon_lists:
            use = f'<use data-icon="{{{{ item }}}}" width="{self.mm(5)}" height="{self.mm(5)}"/>'
            yield f"{{% for item in {jinja_lookup('card', name)} %}}{use}{{% endfor %}}"

    def name(self, fill: str, size: float = 5, more: str = "") -> str:
        return f'<text {_TITLE} {self.type_size(size)} line-height="1" fill="{fill}"{more}>{_value("name")}</text>'

    def kind(self, fill: str, more: str = "") -> Iterator[str]:
        for name in self.kinds:
            yield f'<text {self.type_size(3)} font-weight="bold" fill="{fill}"{more}>{_value(name)}</text>'

    def picture(self, place: str) -> Iterator[str]:
        for name in self.pictures:
            focus = f"{{{{ {jinja_lookup('card', focus_field(self._fields, name))} | default('center', true) }}}}"
            yield f'<image href="{_value(name)}" {place} data-fit="fill" data-focus="{focus}" {self.shown_if(name)}/>'

    def icon(self, size: float, colour: str) -> Iterator[str]:
        for name in self.icons:
            sides = f'width="{self.mm(size)}" height="{self.mm(size)}"'
            yield f'<use data-icon="{_value(name)}" {sides} color="{colour}" {self.shown_if(name)}/>'

    def unless_picture(self) -> str:
        return f' data-if="not {self._has(self.pictures[0])}"' if self.pictures else ""

    def words(self, size: float = 3.5, more: str = "") -> Iterator[str]:
        for name in self.bodies:
            yield f'<text {self.type_size(size)} fill="{_INK}"{more}>{_value(name, "prose")}</text>'
        for name in self.others:
            words = f"{self.label(name)}: {_value(name, 'rich')}"
            yield f'<text {self.type_size(3.1)} fill="{_INK}"{more} {self.shown_if(name)}>{words}</text>'
        for name in self.flavours:
            style = f'{self.type_size(2.9)} font-style="italic" text-anchor="middle"'
            yield f'<text {style} fill="{_INK}">{_value(name, "rich")}</text>'

    def stat_row(self) -> Iterator[str]:
        ink = f'text-anchor="middle" line-height="1" fill="{self.hue("legible")}"'
        tiles = (
            line
            for name in self.stats
            for line in _stack(
                f'"column" data-padding="{self.mm(0.9)} {self.mm(2.2)}" {self.shown_if(name)}',
                f'<rect data-backdrop="" rx="{self.mm(1.6)}" fill="{self.hue()}"/>',
                f"<text {_TITLE} {self.type_size(4.6)} {ink}>{_value(name)}</text>",
                f"<text {self.type_size(2.3)} {ink}>{self.label(name)}</text>",
            )
        )
        if self.stats:
            yield from _stack(f'"row" data-gap="{self.mm(1.2)}" data-justify="center"', *tiles)


def _value(name: str, filter_name: str = "") -> str:
    return f"{{{{ {jinja_lookup('card', name)}{filter_name and ' | ' + filter_name} }}}}"


def _stack(opening: str, *lines: str) -> list[str]:
    return [f"<g data-stack={opening}>", *(f"  {line}" for line in lines), "</g>"]


def _classic(it: _Parts) -> Iterator[str]:
    radius, on_hue = it.mm(2), it.hue("legible")
    window = f'data-grow="1" data-min-height="{it.mm(20)}"'
    yield f'<rect {it.bleed()} fill="{_EDGE}"/>'
    yield from _stack(
        f'"column" data-box="{it.box(3)}" data-gap="{it.mm(0.8)}"',
        *_stack(
            f'"row" data-padding="{it.mm(1.4)} {it.mm(1.8)}" data-gap="{it.mm(1.6)}" data-align="center" '
            f'data-min-height="{it.mm(11)}"',
            f'<rect data-backdrop="" rx="{radius}" fill="{it.hue()}"/>',
            *it.cost(),
            *_stack('"column" data-grow="1"', it.name(on_hue), *it.kind(on_hue)),
            *it.icon_row(),
        ),
        *it.picture(window),
        *_stack(
            f'"row" {window} data-justify="center" data-align="center"{it.unless_picture()}',
            f'<rect data-backdrop="" rx="{radius}" fill="{it.tint(0.8)}"/>',
            *it.icon(19, it.tint(-0.3)),
        ),
        *_stack(
            f'"column" data-padding="{it.mm(2.4)}" data-gap="{it.mm(1.4)}" data-min-height="{it.mm(24)}" '
            'data-justify="center"',
            f'<rect data-backdrop="" rx="{radius}" fill="{_PAPER}"/>',
            *it.words(),
            *it.stat_row(),
        ),
    )


def _poster(it: _Parts) -> Iterator[str]:
    yield f'<rect {it.bleed()} fill="{it.hue()}"/>'
    yield from it.picture(it.bleed())
    yield from _stack(
        f'"column" data-box="{it.box(4)}" data-justify="end"',
        *_stack('"row" data-justify="space-between" data-align="center"', *it.cost(), *it.icon_row()),
        *_stack(
            f'"row" data-grow="1" data-justify="center" data-align="center"{it.unless_picture()}',
            *it.icon(28, it.hue("legible")),
        ),
        *(
            _stack(f'"row" data-grow="1" {it.shown_if(it.pictures[0])}', '<rect data-backdrop="" fill="none"/>')
            if it.pictures
            else ()
        ),
        *_stack(
            f'"column" data-padding="{it.mm(2.6)}" data-gap="{it.mm(1.1)}"',
            f'<rect data-backdrop="" rx="{it.mm(3)}" fill="{_PAPER}" opacity="0.94"/>',
            it.name(_INK, 5.4, ' text-anchor="middle"'),
            *it.kind(it.tint(-0.4), ' text-anchor="middle"'),
            *it.words(3.3, ' text-anchor="middle"'),
            *it.stat_row(),
        ),
    )


def _airy(it: _Parts) -> Iterator[str]:
    centred = ' text-anchor="middle"'
    yield f'<rect {it.bleed()} fill="{_PAPER}"/>'
    yield from _stack(
        f'"column" data-box="{it.box(4)}" data-padding="{it.mm(2.5)}" data-gap="{it.mm(1.8)}"',
        f'<rect data-backdrop="" rx="{it.mm(3)}" fill="none" stroke="{it.hue()}" stroke-width="{it.mm(0.7)}"/>',
        *_stack(
            f'"row" data-gap="{it.mm(1)}" data-align="center"',
            *it.cost(),
            it.name(it.tint(-0.4), 5.6, f' data-grow="1"{centred}'),
            *it.icon_row(),
        ),
        f'<rect height="0.3" fill="{it.hue()}"/>',
        *it.kind(it.tint(-0.4), centred),
        *it.picture(f'data-grow="1" data-min-height="{it.mm(16)}"'),
        *_stack(
            f'"row" data-grow="1" data-justify="center" data-align="center"{it.unless_picture()}',
            *it.icon(18, it.hue()),
        ),
        *_stack(f'"column" data-grow="1" data-gap="{it.mm(1.6)}" data-justify="center"', *it.words(3.9, centred)),
        *it.stat_row(),
    )


def _blank(it: _Parts) -> Iterator[str]:
    yield f'<rect {it.bleed()} fill="{_PAPER}"/>'
    box = f"4 4 {round(it.width - 8, 2):g} {it.mm(10, 5)}"
    yield it.name(_INK, 5.4, f' data-box="{box}" text-anchor="middle" data-valign="middle"')


def _emblem(it: _Parts) -> Iterator[str]:
    light, x, y = "{{ theme.accent | mix('white', 0.85) }}", it.width / 2, it.height / 2
    side, star = float(it.mm(36)), f'width="{it.mm(14)}" height="{it.mm(14)}" color="{light}"'
    lettering = f'{_TITLE} {it.type_size(6)} line-height="1" text-anchor="middle"'

    def disc(radius: float, paint: str) -> str:
        return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{it.mm(radius)}" ry="{it.mm(radius)}" {paint}/>'

    yield f'<rect {it.bleed()} fill="{_EDGE}"/>'
    yield disc(26, 'fill="{{ theme.accent }}"')
    yield disc(24, f'fill="none" stroke="{light}" stroke-width="0.4"')
    yield from _stack(
        f'"column" data-box="{x - side / 2:g} {y - side / 2:g} {side:g} {side:g}" data-gap="{it.mm(1.5)}" '
        'data-justify="center" data-align="center"',
        f'<use data-icon="star" {star}/>',
        f'<text {lettering} fill="{{{{ theme.accent | legible }}}}">{it.title}</text>',
    )


def _figure(it: _Parts) -> Iterator[str]:
    on_hue = it.hue("legible")
    yield f'<rect {it.bleed()} fill="{it.hue()}"/>'
    yield from _stack(
        f'"column" data-box="{it.box(2.2)}" data-gap="1" data-align="center" data-justify="center"',
        *it.picture(f'width="{it.width - 4.4:g}" data-grow="1"'),
        *_stack(f'"row"{it.unless_picture()}', *it.icon(40, on_hue)),
        it.name(on_hue, 10, ' text-anchor="middle"'),
    )


def _box_sides(it: _Parts) -> Iterator[str]:
    """The narrow sides follow the depth, which grows with the deck."""
    on_accent = "{{ theme.accent | legible }}"
    title = f'{_TITLE} line-height="1" text-anchor="middle" fill="{on_accent}"'
    column = f'"column" data-box="{it.box(6)}" data-gap="{it.mm(4)}" data-justify="center" data-align="center"'
    narrow = f'<text data-box="3 1 {{{{ long - 6 }}}} {{{{ short - 2 }}}}" data-valign="middle" font-size="6" {title}>'
    whole = 'width="{{ panel.width + 6 }}" height="{{ panel.height + 6 }}"'
    yield f'<rect x="-3" y="-3" {whole} fill="{{{{ theme.accent }}}}"/>'
    yield from _stack(
        f"""{column} data-if="panel.name == 'front'\"""",
        f'<use data-icon="star" width="{it.mm(26)}" height="{it.mm(26)}" color="{on_accent}"/>',
        f"<text {it.type_size(9)} {title}>{it.title}</text>",
    )
    yield from _stack(
        f"""{column} data-if="panel.name == 'back'\"""",
        f"<text {it.type_size(6)} {title}>{it.title}</text>",
        f'<text {it.type_size(4)} text-anchor="middle" fill="{on_accent}">Say what the game is about.</text>',
    )
    yield "{% set short, long = [panel.width, panel.height] | sort %}"
    yield '{% if short >= 5 and panel.name in ("left", "right", "top", "bottom") %}'
    yield '  <g transform="{{ "translate(%s 0) rotate(90)" | format(short) if panel.name in ("left", "right") }}">'
    yield f"    {narrow}{it.title}</text>"
    yield "  </g>"
    yield "{% endif %}"


def _plain(it: _Parts) -> Iterator[str]:
    yield f'<rect {it.bleed()} fill="{{{{ theme.accent }}}}"/>'


class StartingLayout(NamedTuple):
    side: str
    title: str
    lines: Callable[[_Parts], Iterator[str]]
    kinds: tuple[str, ...] = ("deck", "tokens")

    def template(
        self, fields: Mapping[str, Field], size: Size, game_title: str, labels: Mapping[str, str] | None = None
    ) -> str:
        """For a box, `size` is that of its front."""
        sides = "{{ panel.width }} {{ panel.height }}" if "box" in self.kinds else f"{size.width:g} {size.height:g}"
        root = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {sides}">'
        lines = self.lines(_Parts(fields, size, game_title, labels or {}))
        return "\n".join([root, *(f"  {line}" for line in lines), "</svg>\n"])


STARTING_LAYOUTS = {
    "classic": StartingLayout("front", "Classic", _classic),
    "poster": StartingLayout("front", "Poster", _poster),
    "airy": StartingLayout("front", "Airy", _airy),
    "blank": StartingLayout("front", "Blank", _blank),
    "figure": StartingLayout("front", "Figure", _figure, ("standees",)),
    "sides": StartingLayout("front", "Title and sign", _box_sides, ("box",)),
    "emblem": StartingLayout("back", "Emblem", _emblem),
    "plain": StartingLayout("back", "Plain", _plain, ("deck", "tokens", "standees")),
}
