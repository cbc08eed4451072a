"""Runs a build, a release or an export from start to finish, and writes its files."""
