"""Starting saved fights, acting in them and looking at them."""

from knockback._errors import KnockbackError, NotFoundError
from knockback._fight.action_types import Action
from knockback._fight.examples import empty_fight, example_fight
from knockback._fight.history.amend import rewound
from knockback._fight.history.perform import UNGUARDED, Guard, perform
from knockback._fight.log import Logged
from knockback._fight.state import FightState
from knockback._fight.views.gm import RECENT_ENTRIES, View, gm_view
from knockback._fight.views.players import PlayersView, players_view
from knockback._fight.views.replies import BriefReply, NeedsReply, Reply, brief_reply_to, reply_to
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES
from knockback._store import fights_folder
from knockback._store.fights_folder import open_fight
from knockback._text.names import listed


def new_fight(name: str, game: str | None, example: str | None = None) -> str:
    """Returns the name as it is kept."""
    name = name.strip()
    if example is not None:
        fights_folder.create(*example_fight(name, game, example))
    elif game is not None:
        fights_folder.create(empty_fight(name, game), None)
    else:
        raise KnockbackError(
            f"Say which game it is, {listed(GAMES, 'or')}, or pick an example.", "game"
        )
    return name


def act(name: str, action: Action, guard: Guard = UNGUARDED) -> Reply:
    with open_fight(name, write=True) as file:
        return reply_to(file, perform(file, action, guard))


def act_briefly(name: str, action: Action, guard: Guard) -> NeedsReply | BriefReply:
    with open_fight(name, write=True) as file:
        return brief_reply_to(file, perform(file, action, guard))


def view(name: str, entries: int | None = RECENT_ENTRIES) -> View:
    with open_fight(name) as file:
        return gm_view(file, entries)


def view_for_players(name: str) -> PlayersView:
    with open_fight(name) as file:
        return players_view(file)


def fight_named(name: str) -> FightState:
    with open_fight(name) as file:
        return file.fight()


def house_rules_of(name: str, title: str | None = None) -> HouseRules:
    fight = fight_named(name)
    return HouseRules(fight.game, title or fight.name, fight.settings.options)


def before_hit(name: str, version: int) -> FightState:
    with open_fight(name) as file:
        return rewound(file, version).fight


def logged(name: str, version: int) -> Logged:
    with open_fight(name) as file:
        if not 0 < version <= file.version():
            raise NotFoundError(f"The log has no entry {version}.", "version")
        return file.commit(version).logged


def picture(name: str, key: str) -> bytes:
    with open_fight(name) as file:
        data = file.picture(key)
    if data is None:
        raise NotFoundError("This fight has no such picture.")
    return data
