"""Reads game.toml's top-level keys, `[print]`, `[check]`, `[rules]` and `[reference]`."""

import re
from dataclasses import replace

from generator.files import BUILT_IN
from generator.game.definition.tables import GameTable, as_list
from generator.game.extending.layers import GameLayer
from generator.game.model import Document, Players, PrintDefaults
from generator.game.toml.places import TomlOrigin
from generator.problems import WARNINGS, Problem, Refusal, error, quote, suggest
from generator.units import PAPERS, parse_length, parse_size

_PLAYERS = re.compile(r"(\d{1,4})\s*(?:(?:[-‐‑–—−]|to)\s*(\d{1,4}))?\s*\+?(?:\s*players?)?", re.IGNORECASE)
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*")


def read_title(table: GameTable, origin: TomlOrigin, problems: list[Problem]) -> str:
    text = "" if table.title is None else str(table.title).strip()
    if table.title is not None and not text:
        problems.append(error("bad-value", '"title" is blank', origin.place("title"), hint="give the game a name"))
    return text


def read_players(table: GameTable, origin: TomlOrigin, problems: list[Problem]) -> Players | None:
    if table.players is None:
        return None
    text = str(table.players).strip()
    match = _PLAYERS.fullmatch(text)
    if match and 1 <= int(match[1]) <= int(match[2] or match[1]):
        return Players(text, int(match[1]), int(match[2] or match[1]))
    message = f"{quote(text)} is not a number of players"
    problems.append(error("bad-value", message, origin.place("players"), hint='write it like "2", "2-4" or "2+"'))
    return None


def read_language(table: GameTable, origin: TomlOrigin, problems: list[Problem]) -> str:
    if _LANGUAGE.fullmatch(table.language):
        return table.language.replace("_", "-")
    message = f"{quote(table.language)} is not a language code"
    problems.append(error("bad-value", message, origin.place("language"), hint='write it like "en", "ru" or "pt-BR"'))
    return "en"


def read_print_defaults(table: GameTable, origin: TomlOrigin, problems: list[Problem]) -> PrintDefaults:
    def length(key: str, written: str | float | None) -> float | None:
        try:
            return None if written is None else parse_length(written)
        except Refusal as refusal:
            problems.append(refusal.problem.at(origin.place("print", key)))
            return None

    if (given := table.print) is None:
        return PrintDefaults()
    paper = None
    try:
        paper = None if given.paper is None else parse_size(given.paper, PAPERS)
    except Refusal as refusal:
        problems.append(refusal.problem.at(origin.place("print", "paper")))
    margin, bleed = length("margin", given.margin), length("bleed", given.bleed)
    return PrintDefaults(paper, given.landscape, given.layout, given.flip, margin, bleed, given.marks, given.dpi)


def read_documents(layer: GameLayer, problems: list[Problem]) -> dict[str, Document]:
    table, origin, files = layer.definition.table, layer.definition.origin, layer.files

    def document(name: str, path: str, *keys: str | int) -> list[Document]:
        try:
            return [Document(name, layer.find(path, origin.within(name, *keys)), origin.within(name))]
        except Refusal as refusal:
            problems.append(refusal.problem.at(origin.place(name, *keys)))
            return []

    found = {}
    for name, given in (("rules", table.rules), ("reference", table.reference)):
        if not given:
            continue
        parts = []
        if given.source is not None:
            parts = document(name, given.source, "source")
        elif name == "reference":
            parts = [Document(name, files.find("rulebook/card-list.md", BUILT_IN), origin.within(name))]
        for index, path in enumerate(as_list(given.add)):
            parts += document(name, path, "add", index)
        if parts:
            found[name] = replace(parts[0], additions=tuple(parts[1:]))
    return found


def read_ignored(table: GameTable, origin: TomlOrigin, problems: list[Problem]) -> frozenset[str]:
    codes = table.check.ignore if table.check else []
    for index, code in enumerate(codes):
        if code not in WARNINGS:
            message = f"{quote(code)} is not the code of a warning, and only warnings can be switched off"
            problems.append(
                error("bad-value", message, origin.place("check", "ignore", index), hint=suggest(code, WARNINGS))
            )
    return frozenset(codes)
