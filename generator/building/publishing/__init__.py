"""Makes what goes to other people: a release's pack, or an export's files."""
