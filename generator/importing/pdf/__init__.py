"""Finds the cards in a print-and-play PDF, pairs them with their backs, and cuts them out as pictures."""

import os

# NumPy would start threads for large matrices, of which there are none here, and beside them no worker can be forked.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
