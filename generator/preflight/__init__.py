"""Warns of what would print badly or is never printed. Nothing is rasterised.

`contents` flattens a scene into `layers` and `text_ink`; `backgrounds` and `compositing` say what colour lies where;
each check has a file of its own; and `findings` turns what they find into warnings.
"""

from generator.preflight.findings import Finding, warnings
from generator.preflight.inspection import Inspector
from generator.preflight.theme_keys import misspelt_theme_keys
from generator.preflight.unused_fields import unused_fields
from generator.preflight.unused_icons import unused_icons

__all__ = ["Finding", "Inspector", "misspelt_theme_keys", "unused_fields", "unused_icons", "warnings"]
