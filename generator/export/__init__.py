"""Pages and scenes in, the bytes of files out."""
