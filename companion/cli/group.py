"""The `companion` command, which imports only the subcommand that it runs."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from companion.errors import InputError
from companion.match.refusal import StoreError
from companion.words import error_text
from companion.words.language import LANGUAGES, _, set_language

_COMMANDS = (
    "score",
    "serve",
    "history",
    "check",
    "read",
    "calibrate",
    "hint",
    "print",
    "grid",
    "demo",
    "launcher",
    "doctor",
)

BAD_INPUT = 2
_BROKEN_INSTALLATION = 1
_GRAPHICS_LIBRARIES = ("libGL", "libEGL", "libglib", "libgthread", "libxcb")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"companion.cli.{cmd_name}"), cmd_name)
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # On Windows a pipe or a file would get a code page that has no minus sign.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        # Before OpenCV loads. Hardware transforms make some webcams very slow to open on Windows.
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
        try:
            return super().main(*args, **options)
        except (InputError, StoreError) as error:
            click.echo(f"companion: {error_text(error)}", err=True)
            sys.exit(BAD_INPUT)
        except ImportError as error:
            if not any(library in str(error) for library in _GRAPHICS_LIBRARIES):
                raise
            remedy = _("a system library is missing. On Debian or Ubuntu, run: {command}")
            command = "sudo apt-get install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0 libmtdev1"
            click.echo(f"companion: {remedy.format(command=command)}", err=True)
            sys.exit(_BROKEN_INSTALLATION)


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--language", type=click.Choice(LANGUAGES), help="Speak this language, whatever the system's.")
@click.option("--fullscreen", is_flag=True, help="Fill the screen, and show a keyboard for typing names.")
@click.version_option(package_name="tabletop-companion", prog_name="companion")
@click.pass_context
def main(context: click.Context, language: str | None, fullscreen: bool) -> None:
    """Referee a tabletop game. With no command, open the app."""
    set_language(language)
    if context.invoked_subcommand is None:
        import_module("companion.ui.app").run(fullscreen=fullscreen)
