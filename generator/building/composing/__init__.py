"""The chosen designs and documents in; the pages of each PDF, with their marks, and any cut files out."""
