"""An element's declarations in, its computed properties out."""
