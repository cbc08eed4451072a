"""Writes cut paths as SVG in real millimetres."""

from generator.export.cut.paths import CutPaths, Run


def write_svg(paths: CutPaths) -> bytes:
    """A tool's strokes make one path, since cutters' editors rearrange separate shapes to save material."""
    width, height = (f"{side:g}" for side in paths.page)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">'
    ]
    for name, colour, runs in (("score", "#0000ff", paths.scores), ("cut", "#ff0000", paths.cuts)):
        if runs:
            data = " ".join(map(_data, runs))
            lines.append(f'<path id="{name}" fill="none" stroke="{colour}" stroke-width="0.2" d="{data}"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def _data(run: Run) -> str:
    closed = run[0] == run[-1]
    return "M" + "L".join(f"{x:.3f},{y:.3f}" for x, y in (run[:-1] if closed else run)) + "Z" * closed
