"""Drawn faces in, warnings of what would print badly or was never printed out. Nothing is rasterised.

`survey` flattens a scene into `layers` and `lettering`; `grounds` and `painting` say what colour lies where; each check
has a file of its own; and `findings` words what they find.
"""

from generator.preflight.inspection import inspect_faces
from generator.preflight.unused_fields import unused_fields
from generator.preflight.unused_icons import unused_icons

__all__ = ["inspect_faces", "unused_fields", "unused_icons"]
