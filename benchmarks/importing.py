"""Times the import of 100 different cards with backs, and shows that memory does not grow with a PDF's pages.

python benchmarks/importing.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.importing.sample_pdfs import BACK, Maker, scanned


def measure(label: str, pdf: Path) -> None:
    command = [sys.executable, "-m", "generator", "new", pdf.with_suffix(""), "--from", pdf]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{label:28}{seconds:6.1f} s{cpu:6.1f} s of CPU{usage.ru_maxrss / 1024:6.0f} MiB{' FAILED' * bool(status)}")


def make(pdf: Path, kind: str, cards: int) -> None:
    """Run in a process of its own, since a child's peak memory starts from its parent's."""
    maker = Maker(pdf, art="pictures" if kind == "pictures" else "colour", gap=(2, 2), marks="ticks")
    maker.duplex([number % 100 for number in range(cards)], lambda face: BACK).save()
    if kind == "scanned":
        scanned(pdf, dpi=300, skew=1, grain=6)


if __name__ == "__main__":
    if sys.argv[1:]:
        make(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        for kind, cards in (("drawn", 100), ("pictures", 100), ("scanned", 100), ("drawn", 1000)):
            file = Path(scratch, f"{kind}-{cards}.pdf")
            subprocess.run([sys.executable, __file__, file, kind, str(cards)], check=True)
            measure(f"{cards} cards, {kind}", file)
