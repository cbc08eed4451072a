"""Pieces and a press in, plates out. Each line of `choices.LAYOUTS` names a module here with a function `impose`."""
