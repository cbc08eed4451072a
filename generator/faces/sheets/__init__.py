"""Draws a sheet's blocks in the boxes that its template sets aside for them."""
