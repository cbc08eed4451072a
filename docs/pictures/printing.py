"""The pictures of printing.md, each from a real build."""

from table import lay_out, page

from tests.support import Printed, write

MAP = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 380 260">
  <rect x="-3" y="-3" width="386" height="266" fill="#cfe6ee"/>
  <path d="M40 150C20 60 120 20 190 45S350 30 345 120 280 235 190 215 60 240 40 150Z" fill="#efe2b6" stroke="#8a7440"/>
  <path d="M80 160C120 60 170 200 215 120S280 70 300 140" fill="none" stroke="#a23b2a" stroke-width="9"
    stroke-linecap="round" stroke-dasharray="0.1 17"/>
</svg>"""


def pictures(folder):
    def pages(height, **options):
        printed = Printed("risky-mixes", folder / "cards", only=("actions",), **options)
        return [page(printed, "cards.pdf", number, height) for number in (1, 2)]

    for layout in ("sleeve", "duplex", "fold"):
        lay_out(f"printing-{layout}", pages(440, layout=layout))
    lay_out("printing-single", pages(240, layout="single", bleed=3))
    marked = [pages(1300, marks=marks, bleed=2)[0] for marks in ("crosses", "ticks", "lines", "outlines")]
    lay_out("printing-marks", [sheet.crop((0, 340, 390, 560)) for sheet in marked])
    ways = {"trismegistus": "duplex", "alchemist-academy": "fold"}
    guides = [Printed(game, folder / game, layout=layout) for game, layout in ways.items()]
    lay_out("printing-guide", [page(printed, "print-guide.pdf", 1, 820) for printed in guides])
    toml = 'format = 1\ntitle = "Island"\n[boards.map]\nsize = "380x260mm"\nfront = "map.svg"\n'
    island = Printed(write(folder / "island", {"game.toml": toml, "templates/map.svg": MAP}), folder / "tiles")
    lay_out("printing-tiles", [page(island, "map.pdf", number, 440) for number in (1, 2)])
