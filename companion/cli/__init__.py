"""The command line. Each command is a module with a click command of the same name."""

from companion.cli.group import main

__all__ = ["main"]
