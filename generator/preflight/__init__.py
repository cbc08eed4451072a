"""Drawn faces in, warnings of what would print badly or was never printed out. Nothing is rasterised.

`survey` flattens a scene into `layers` and `lettering`; `grounds` and `painting` say what colour lies where; each check
has a file of its own; and `findings` words what they find.
"""

from generator.preflight.findings import Finding, warnings
from generator.preflight.inspection import Inspector
from generator.preflight.theme_keys import misspelt_theme_keys
from generator.preflight.unused_fields import unused_fields
from generator.preflight.unused_icons import unused_icons

__all__ = ["Finding", "Inspector", "misspelt_theme_keys", "unused_fields", "unused_icons", "warnings"]
