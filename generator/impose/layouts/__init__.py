"""The layouts. Each line of `choices.LAYOUTS` names a module here with a function `impose`."""
