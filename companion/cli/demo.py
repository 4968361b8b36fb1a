"""`companion demo`: a sample game, through the real reader and the real screens."""

import click

from companion.games.registry import GAMES
from companion.samples import sample_photos

_WITH_SAMPLES = [name for name in GAMES if sample_photos(name)]


@click.command()
@click.argument("game", type=click.Choice(_WITH_SAMPLES, case_sensitive=False), default=_WITH_SAMPLES[0])
@click.pass_context
def demo(context: click.Context, game: str) -> None:
    """Watch the app referee a sample game from rendered photos, and settle a dispute."""
    from companion.ui.app import run

    run(demo=game, fullscreen=context.find_root().params["fullscreen"])
