"""Writes files for cutting machines."""

from generator.export.cut.dxf import write_dxf
from generator.export.cut.paths import CutPaths, plan_job
from generator.export.cut.svg import write_svg

__all__ = ["CutPaths", "plan_job", "write_dxf", "write_svg"]
