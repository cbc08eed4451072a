"""`python -m generator`, the same as the `printplay` command."""

from generator.cli import main

main()
