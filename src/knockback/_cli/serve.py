"""`knockback serve`: the browser table."""

import sys
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from knockback._cli.output import say
from knockback._store.store import Store
from knockback._text.names import listed

if TYPE_CHECKING:
    from knockback._server.settings import ServerSettings


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8745,
    show_default=True,
    help="0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Open the table to phones and TVs on the local network.")
@click.option("--address", help="Like --lan, with this address or name in the links.")
@click.option(
    "--public-url",
    metavar="URL",
    help="The https address at which a tunnel or a proxy leads here, for a group that plays apart.",
)
@click.option("--new-tokens", is_flag=True, help="End all earlier links, and free every seat.")
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="URL",
    help="Let a page from there call the API with a token. Repeatable.",
)
def command(
    port: int,
    no_browser: bool,
    lan: bool,
    address: str | None,
    public_url: str | None,
    new_tokens: bool,
    origins: tuple[str, ...],
) -> None:
    """Run the fight in a browser. It needs no account and no internet.

    \b
    Example:
      knockback serve --port 8800
    """
    # Imported here, so that listing the commands does not load a web server.
    from knockback._server.fronts import read_public_url
    from knockback._server.listening import listen, serve
    from knockback._server.settings import (
        LOOPBACK,
        ServerSettings,
        network_addresses,
        read_address,
        read_origin,
    )
    from knockback._services.seating import link_keys

    origins = tuple(map(read_origin, origins))
    address = None if address is None else read_address(address)
    lan = lan or bool(address)
    public = None if public_url is None else read_public_url(public_url)
    guarded = lan or public is not None
    listener = listen(port, lan)
    store = Store.usual()
    keys = link_keys(store, new_tokens) if guarded or origins or new_tokens else None
    addresses = network_addresses(address) if lan else ()
    port = listener.getsockname()[1]
    settings = ServerSettings(port, keys, addresses, origins, lan, guarded, public)
    here = settings.link("gm", LOOPBACK)
    click.echo(f"The table:       {here}\nPlayers' screen: {settings.link('players')}")
    if origins and settings.keys:
        click.echo(f"API token:       {settings.keys.gm}")
    _show_network(settings)
    if new_tokens:
        say("All earlier links have ended.")
    say("Ctrl+C stops the server. Every action is saved as it happens.", dim=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with suppress(KeyboardInterrupt):
        serve(store, settings, listener)


def _show_network(settings: "ServerSettings") -> None:
    if not (codes := settings.codes):
        return
    import segno

    click.echo(f"  on a TV, type: {settings.root()}/{codes['players']}")
    click.echo(f"GM's link:       {settings.link('gm')}")
    if "gm" in codes:
        click.echo(f"  or type:       {settings.root()}/{codes['gm']}")
    segno.make_qr(settings.link("players")).terminal(sys.stdout, compact=True)
    say("Players can scan this. Keep the GM's links to yourself: they can change anything.")
    say("Players see a fight once you put it on the table, under Share.")
    if settings.public:
        say(f"Point your tunnel or proxy at port {settings.port} of this machine.")
    elif others := settings.addresses[1:]:
        say(f"If phones cannot connect, try --address with {listed(others, 'or')}.")
    elif not settings.addresses:
        say("This machine is on no network, so only it can connect.")
