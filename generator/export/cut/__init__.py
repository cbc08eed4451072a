"""Writes files for cutting machines."""

from generator.export.cut.dxf import write_dxf
from generator.export.cut.paths import CutPaths, cut_paths
from generator.export.cut.svg import write_svg

__all__ = ["CutPaths", "cut_paths", "write_dxf", "write_svg"]
