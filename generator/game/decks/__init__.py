"""Cards as they were written in; checked cards out, with defaults filled in and references followed."""
