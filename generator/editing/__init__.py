"""Changes a game's files in place, touching only the bytes that each change is about."""
