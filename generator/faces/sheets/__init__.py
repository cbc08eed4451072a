"""A sheet's blocks in, drawn in the boxes that its template sets aside for them, out."""
