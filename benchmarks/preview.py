"""How long the preview takes from a save to the new picture: `python -m benchmarks.preview [SAVES]`.

It does what the page does: waits for an event, fetches the state, then fetches the picture, 480 pixels wide. Every
other save comes while the last is still being proved.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from generator.files import BUNDLED_GAMES
from generator.game import Reference, bundled_games, read
from tests.support import one_deck
from tests.web.client import Preview, fronts

Edit = Callable[[int], None]


def replacing(path: Path, old: str, new: str) -> Edit:
    """`new` has a {} for the number of the save."""
    text = path.read_text("utf-8")
    assert old in text, (path, old)
    return lambda save: path.write_text(text.replace(old, new.format(save), 1), "utf-8")


def cases(top: Path) -> Iterator[tuple[str, Path, Edit]]:
    for count in (100, 1000):
        cards = [
            {"name": f"Spell {n}", "cost": n % 7, "text": f"Draw {n} cards, then **discard** one of them."}
            for n in range(count)
        ]
        folder = one_deck(top / str(count), cards)
        yield f"{count:,} cards on card.svg", folder, replacing(folder / "cards.toml", "Draw 50 ", "Take {} ")
    for name in bundled_games():
        folder = shutil.copytree(BUNDLED_GAMES / name, top / name)
        parts = read(folder).components
        card = next(iter(parts.values())).cards[0]
        if shown := next((value for value in card.fields.values() if isinstance(value, Reference)), None):
            card = next(each for each in parts[shown.component].cards if each.id == shown.id)
        path = folder / card.origin.place("name").file
        yield name, folder, replacing(path, f'name = "{card.name}"', f'name = "{card.name}{{}}"')
        front = next(card.front for part in parts.values() for card in part.cards if card.count)
        if "</svg>" in (path := folder / "templates" / front).read_text("utf-8"):
            yield "  a change to its template", folder, replacing(path, "</svg>", '<circle r="9" cx="{}"/></svg>')


def latency(server: Preview, edit: Edit, save: int) -> float:
    before = set(fronts(server.get("/api/state").json).values())
    with server.events() as revisions:
        next(revisions)
        start = time.perf_counter()
        edit(save)
        for _ in revisions:
            if new := set(fronts(server.get("/api/state").json).values()) - before:
                assert server.get(min(new), width=480).status == 200
                break
    return time.perf_counter() - start


def main(saves: int) -> None:
    print(f"{'':28}{'median':>9}{'worst':>9}{'settled':>9}")
    with tempfile.TemporaryDirectory() as top:
        for label, folder, edit in cases(Path(top)):
            server = Preview(folder)
            try:
                server.get(min(fronts(server.settled()).values()))
                times, settling = [], []
                for save in range(saves):
                    start = time.perf_counter()
                    times.append(latency(server, edit, save) * 1000)
                    if save % 2:
                        server.settled()
                        settling.append(time.perf_counter() - start)
                    else:
                        time.sleep(0.2 + save % 10 / 10)
            finally:
                server.stop()
            print(
                f"{label:28}{statistics.median(times):6.0f} ms{max(times):6.0f} ms{statistics.median(settling):7.1f} s"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
