"""`companion doctor`: check this device."""

import json
from dataclasses import asdict

import click

from companion.cli.shared_options import json_option
from companion.doctor import checks, section_text
from companion.match.store import data_folder

_FOUND_A_FAULT = 1


@click.command()
@json_option
@click.pass_context
def doctor(context: click.Context, as_json: bool) -> None:
    """Check this device: versions, cameras, serial ports, the data folder and a timed reading of the samples.

    It changes nothing, and sends nothing. A fault is marked with ! and makes the exit status 1.
    """
    from companion.ui.devices import system_devices  # It loads Kivy, which `companion --help` must not.

    found = {}
    for check in checks(system_devices(), data_folder()):
        found[check.key] = check.run()
        if not as_json:
            click.echo(section_text(check, found[check.key]))
    ok = all(diagnostic.ok for diagnostics in found.values() for diagnostic in diagnostics)
    if as_json:
        click.echo(json.dumps({"ok": ok} | {key: list(map(asdict, each)) for key, each in found.items()}))
    context.exit(0 if ok else _FOUND_A_FAULT)
