"""The looks that a theme can give its sheets."""

from typing import Literal, get_args

Look = Literal["classic", "bold", "mono"]
"""Tints and fine lines on white; solid colour with white spaces; and black lines alone, for a mono laser."""

LOOKS: tuple[Look, ...] = get_args(Look)
