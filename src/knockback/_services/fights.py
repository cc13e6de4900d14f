"""Starting saved fights, acting in them and looking at them."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from secrets import token_hex

from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.action_types import Action
from knockback._fight.examples import (
    backdrop_fight,
    empty_fight,
    example_fight,
    with_breaking,
    with_party,
)
from knockback._fight.history.amend import rewound
from knockback._fight.history.commits import History
from knockback._fight.history.perform import UNGUARDED, Guard, perform
from knockback._fight.log import Logged
from knockback._fight.state import FightState
from knockback._fight.views.gm import RECENT_ENTRIES, View, gm_view
from knockback._fight.views.players import PlayersView, pictures_seen, players_view
from knockback._fight.views.replies import BriefReply, NeedsReply, Reply, brief_reply_to, reply_to
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES
from knockback._services.portraits import portraits_for, portraits_of
from knockback._services.seating import is_shown, put_on_table, table_now
from knockback._store import fights_folder
from knockback._store.fights_folder import open_fight
from knockback._store.store import Store
from knockback._text.names import listed

# The doors reach what is stored only through the services.
listings = fights_folder.listings
check_exists = fights_folder.existing
check_free = fights_folder.check_free
opened = open_fight


def new_fight(
    store: Store,
    name: str,
    game: str | None,
    example: str | None = None,
    request_id: str | None = None,
    party: str | None = None,
    rested: bool = False,
    backdrop: str | None = None,
    walls_break: bool | None = None,
) -> str:
    """Returns the name as it is kept. A request that is sent again makes no second fight.

    With a `party`, it is that fight's next scene, and takes its place on the table.
    """
    name = name.strip()
    if _was_made(store, name, request_id):
        return name
    if example is not None and backdrop is not None:
        raise KnockbackError("An example has a map of its own. Leave out the backdrop.", "backdrop")
    former = None if party is None else fight_named(store, party)
    game = game or (former.game if former else None)
    if example is not None:
        fight, picture = example_fight(name, game, example)
    elif game is not None and backdrop is not None:
        fight, picture = backdrop_fight(name, game, backdrop)
    elif game is not None:
        fight, picture = empty_fight(name, game), None
    else:
        raise KnockbackError(
            f"Say which game it is, {listed(GAMES, 'or')}, or pick an example.", "game"
        )
    fight = with_party(fight, former, rested) if former else fight
    fight = fight if walls_break is None else with_breaking(fight, walls_break)
    pictures = [*filter(None, [picture]), *portraits_of(store, fight.combatants.values())]
    named = (lambda file: file.set_id(_id_for(request_id))) if request_id else None
    fights_folder.create(store, fight, pictures, named)
    if former and is_shown(former.name, table_now(store)):
        put_on_table(store, name)
    return name


def duplicate(store: Store, name: str, new_name: str, request_id: str | None = None) -> str:
    """With its history, and none of its seats. Returns the new name as it is kept."""
    if not _was_made(store, new_name := new_name.strip(), request_id):
        fights_folder.duplicate(store, name, new_name, _id_for(request_id or token_hex()))
    return new_name


def _was_made(store: Store, name: str, request_id: str | None) -> bool:
    if not (request_id and fights_folder.path_of(store, name).exists()):
        return False
    with open_fight(store, name) as file:
        return file.identity()[0] == _id_for(request_id)


def _id_for(request_id: str) -> str:
    return sha256(request_id.encode(errors="replace")).hexdigest()[:16]


@contextmanager
def _opened_for(store: Store, name: str, action: Action) -> Iterator[History]:
    portraits = portraits_for(store, action)
    with open_fight(store, name, write=True) as file:
        for portrait in portraits:
            file.keep_picture(portrait)
        yield file


def act(store: Store, name: str, action: Action, guard: Guard = UNGUARDED) -> Reply:
    with _opened_for(store, name, action) as file:
        return reply_to(file, perform(file, action, guard))


def act_briefly(store: Store, name: str, action: Action, guard: Guard) -> NeedsReply | BriefReply:
    with _opened_for(store, name, action) as file:
        return brief_reply_to(file, perform(file, action, guard))


def view(store: Store, name: str, entries: int | None = RECENT_ENTRIES) -> View:
    with open_fight(store, name) as file:
        return gm_view(file, entries)


def view_for_players(store: Store, name: str, entries: int | None = RECENT_ENTRIES) -> PlayersView:
    with open_fight(store, name) as file:
        return players_view(file, entries)


def fight_named(store: Store, name: str) -> FightState:
    with open_fight(store, name) as file:
        return file.fight()


def house_rules_of(store: Store, name: str, title: str | None = None) -> HouseRules:
    fight = fight_named(store, name)
    return HouseRules(
        fight.game, title or fight.settings.rules_name or fight.name, fight.settings.options
    )


def before_hit(store: Store, name: str, version: int) -> FightState:
    with open_fight(store, name) as file:
        return rewound(file, version).fight


def logged(store: Store, name: str, version: int) -> Logged:
    with open_fight(store, name) as file:
        if not 0 < version <= file.version():
            raise NotFoundError(f"The log has no entry {version}.", "version")
        return file.commit(version).logged


def picture(store: Store, name: str, key: str, for_players: bool = False) -> bytes:
    with open_fight(store, name) as file:
        is_secret = for_players and key not in pictures_seen(file.fight())
        data = None if is_secret else file.picture(key)
    if data is None:
        raise NotFoundError("This fight has no such picture.")
    return data
