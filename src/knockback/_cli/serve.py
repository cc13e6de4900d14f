"""`knockback serve`: the browser table."""

import sys
import threading
import webbrowser
from contextlib import suppress

import click

from knockback._cli.output import say


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8745,
    show_default=True,
    help="0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Open the players' screen to the local network.")
@click.option("--new-tokens", is_flag=True, help="With --lan: make all earlier links useless.")
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Let a page from there call the API with a token. Repeatable.",
)
def command(
    port: int, no_browser: bool, lan: bool, new_tokens: bool, origins: tuple[str, ...]
) -> None:
    """Run the fight in a browser. It needs no account and no internet.

    \b
    Example:
      knockback serve --port 8800
    """
    # Imported here, so that listing the commands does not load a web server.
    import segno

    from knockback._store.keys import keys
    from knockback._web.server import listen, serve
    from knockback._web.site import Site, network_addresses, read_origin

    origins = tuple(map(read_origin, origins))
    listener = listen(port, lan)
    port = listener.getsockname()[1]
    site = Site(
        port, keys(new_tokens) if lan or origins else None, network_addresses() * lan, origins, lan
    )
    click.echo(f"The table:       {site.gm_url}\nPlayers' screen: {site.players_url()}")
    if origins and site.keys:
        click.echo(f"API token:       {site.keys.gm}")
    if lan:
        segno.make_qr(site.players_url()).terminal(sys.stdout, compact=True)
        say("Players can scan this. Keep the first link to yourself: it can change anything.")
    say("Ctrl+C stops the server. Every action is saved as it happens.", dim=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[site.gm_url], daemon=True).start()
    with suppress(KeyboardInterrupt):
        serve(site, listener)
