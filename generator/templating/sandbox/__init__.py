"""A Jinja template from a stranger and plain data in, text out: escaped, confined and within the limits."""
