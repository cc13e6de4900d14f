"""`knockback serve`, up to the moment when it would listen. No socket is opened."""

from types import SimpleNamespace

import ifaddr
import pytest

from knockback._server import listening, settings
from knockback._store.keys import keys
from knockback._store.store import Store
from knockback._store.table_file import table
from tests.seats.party import ANN

WIFI, VIRTUALBOX, DOCKER = "10.0.0.7", "192.168.56.1", "172.17.0.1"


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    """Made-up adapters and routing table. `site` is what was served, and `lan` to whom."""
    machine = SimpleNamespace(
        ips=["127.0.0.1", DOCKER, VIRTUALBOX, "169.254.3.4", WIFI, ("fe80::1", 0, 2)], routed=WIFI
    )

    def listen(port, lan):
        machine.lan = lan
        return SimpleNamespace(getsockname=lambda: ("", port))

    def adapters():
        return [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in machine.ips]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(settings, "_routed_from", lambda: machine.routed)
    monkeypatch.setattr(listening, "listen", listen)
    monkeypatch.setattr(listening, "serve", lambda store, site, _: setattr(machine, "site", site))
    return machine


@pytest.fixture
def serve(cli):
    return lambda flags="", **more: " ".join(
        cli(f"serve --no-browser {flags}", **more).output.split()
    )


def test_by_default_only_this_machine_is_served_and_no_token_is_made(serve, machine, home):
    assert "token" not in serve()
    assert (machine.lan, machine.site.keys) == (False, None)
    assert not (home / "tokens.json").exists()


def test_lan_prints_links_that_a_tablet_and_a_tv_can_use(serve, machine):
    printed, made = serve("--lan"), keys(Store.usual())
    for path in (
        f"?token={made.gm}",
        f"players?token={made.players}",
        made.gm_code,
        made.players_code,
    ):
        assert f"http://{WIFI}:8745/{path} " in printed
    assert f"--address with {VIRTUALBOX} or {DOCKER}." in printed
    assert machine.lan


@pytest.mark.parametrize("routed", [None, "127.0.0.1"])
def test_with_no_default_route_a_home_network_comes_first(serve, machine, routed):
    machine.routed = routed
    serve("--lan")
    assert machine.site.addresses == (VIRTUALBOX, WIFI, DOCKER)


def test_a_machine_on_no_network_is_told_so(serve, machine):
    machine.ips = ["127.0.0.1"]
    assert "on no network" in serve("--lan")


@pytest.mark.parametrize("address", [DOCKER, "Table.Local"])
def test_address_goes_into_the_links_and_is_let_in(serve, machine, address):
    assert f"http://{address.lower()}:8745/players?token=" in serve(f"--address {address}")
    assert machine.lan
    assert {address.lower(), WIFI} <= machine.site.hosts


@pytest.mark.parametrize("address", ["10.0.0.7:8745", "http://table", "''", "0.0.0.0"])
def test_what_is_no_address_is_refused(serve, address):
    assert "like 192.168.1.20" in serve(f"--address {address}", status=2)


def test_links_outlive_a_restart(serve):
    assert serve("--lan") == serve("--lan")


@pytest.mark.parametrize("flags", ["", "--lan"])
def test_new_tokens_ends_every_link_and_seat(party, serve, machine, flags):
    party.sit(ANN)
    old = keys(Store.usual())
    assert "links have ended" in serve(f"--new-tokens {flags}")
    assert {
        keys(Store.usual()).gm,
        keys(Store.usual()).players,
        keys(Store.usual()).gm_code,
    }.isdisjoint({old.gm, old.players, old.gm_code})
    assert (table(Store.usual()).seats, table(Store.usual()).shown, machine.lan) == (
        (),
        "test",
        bool(flags),
    )


def test_public_url_prints_links_there_and_opens_nothing_to_the_network(serve, machine):
    printed, made = serve("--public-url HTTPS://Example.org:443/our/Table/"), keys(Store.usual())
    for path in (f"#token={made.gm}", f"players#token={made.players}", made.players_code):
        assert f"https://example.org/our/Table/{path} " in printed
    assert f"http://127.0.0.1:8745/#token={made.gm} " in printed
    assert made.gm_code not in printed
    assert (machine.lan, machine.site.guarded) == (False, True)


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("example.org", "Write one like"),
        ("ftp://example.org", "Write one like"),
        ("https://", "Write one like"),
        ("https://me:secret@example.org", "Write one like"),
        ("https://example.org/?token=a", "Write one like"),
        ("https://example.org/a/../b", "Write one like"),
        ("https://example.org:99999", "Write one like"),
        ("http://example.org", "Use https"),
        ("https://example.org/players", "Leave that out"),
    ],
)
def test_what_is_no_public_address_is_refused(serve, url, advice):
    assert advice in serve(f"--public-url {url}", status=2)


def test_allow_origin_prints_a_token_and_opens_nothing_to_the_network(serve, machine):
    printed = serve(
        "--allow-origin HTTPS://Vtt.Example:443/game --allow-origin http://localhost:8080"
    )
    assert f"API token: {keys(Store.usual()).gm}" in printed
    assert machine.site.origins == ("https://vtt.example", "http://localhost:8080")
    assert (machine.lan, machine.site.lan, machine.site.guarded) == (False, False, False)


@pytest.mark.parametrize(
    "origin", ["*", "null", "localhost:30000", "http://*.example", "http://a:b"]
)
def test_what_is_no_origin_is_refused(serve, origin):
    assert "like http://localhost:30000" in serve(f"--allow-origin {origin}", status=2)
