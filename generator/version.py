"""The program's version, apart so that `--version` and the packager need import nothing else."""

VERSION = "0.2.0"
