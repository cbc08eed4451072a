"""A game in; what goes to other people out: a release's pack, or an export's files."""
