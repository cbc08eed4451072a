import textwrap

import pytest

from generator.game import read


@pytest.fixture
def game(tmp_path):
    """Reads a game whose game.toml has `body` from line 3. Keywords are files: cards_csv is cards.csv."""

    def write_and_read(body, head='format = 1\ntitle = "Test"\n', **files):
        (tmp_path / "game.toml").write_text(head + textwrap.dedent(body).lstrip("\n"), encoding="utf-8")
        for key, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / key.replace("_", ".")).write_bytes(data)
        return read(tmp_path)

    return write_and_read


@pytest.fixture
def said():
    def lines(game):
        return [f"{it.place} {it.code}: {it.message} | {it.hint}" for it in game.problems]

    return lines
