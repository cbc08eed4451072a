"""Boxes and dice in, the flat nets that fold into them out."""
