"""What the channel should hold. Every word comes from what the players' own screen is sent."""

from collections.abc import Container
from contextlib import suppress

from msgspec.structs import replace

from knockback._errors import NotFoundError
from knockback._fight.history.commits import History
from knockback._fight.views.players import PlayersView, players_view
from knockback._render.markdown import styled
from knockback._services.channel.hookup import change_while
from knockback._services.screens import seated_players
from knockback._services.seating import fight_shown, table_now
from knockback._store.channel import Channel, Passage
from knockback._store.store import Store
from knockback._text.names import listed

EDITABLE_PASSAGES = 200
_HEADING = 0


def follow_table(store: Store, now: Channel, seen: object = None) -> object:
    """Bring the channel's story up to date. What it returns is `seen` next time, to save work."""
    if now.webhook is None or now.problem:
        return None
    with suppress(NotFoundError), fight_shown(store, at := table_now(store)) as history:
        if (state := (now.webhook, history.identity(), len(now.passages))) == seen:
            return seen
        view, since, told = _story(history, now)
        cue = _cue(view, seated_players(at, history).lobby.awaited)

        def caught_up(old: Channel) -> Channel:
            known = replace(old, cue=cue, since={view.id: since} | old.since)
            return _trimmed(_with_story(known, view, told))

        change_while(store, now.webhook, caught_up)
        return state
    if now.cue:
        change_while(store, now.webhook, lambda old: replace(old, cue=""))
    return None


def _story(history: History, now: Channel) -> tuple[PlayersView, int, dict[int, tuple[str, ...]]]:
    """A fight that is new to the channel begins with as much as the players' screen shows."""
    since = now.since.get(history.identity()[0])
    if since is None:
        shown = players_view(history).log
        since = min((_corrected(history, each.version) for each in shown), default=1) - 1
    view = players_view(history, max(1, history.version() - since))
    known = {each.version for each in now.passages if each.fight == view.id}
    told = {
        _corrected(history, each.version, known): tuple(styled(each.entry.headline).splitlines())
        for each in view.log
        if each.version > since
    }
    return view, since, told


def _corrected(history: History, version: int, originals: Container[int] = ()) -> int:
    """A correction takes the place of the entry that it corrects."""
    while version not in originals and (earlier := history.commit(version).amends):
        version = earlier
    return version


def _with_story(now: Channel, view: PlayersView, told: dict[int, tuple[str, ...]]) -> Channel:
    since = now.since[view.id]
    passages = [
        replace(each, lines=told.get(each.version, ()))
        if each.fight == view.id and each.version > since
        else each
        for each in now.passages
    ]
    known = {each.version for each in passages if each.fight == view.id}
    new = [(version, told[version]) for version in sorted(told.keys() - known) if version > since]
    if not passages or passages[-1].fight != view.id:
        new.insert(0, (_HEADING, (styled(view.name, "**"),)))
    first = passages[-1].number + 1 if passages else 1
    passages += (Passage(number, view.id, *each) for number, each in enumerate(new, first))
    return replace(now, passages=tuple(passages))


def _trimmed(now: Channel) -> Channel:
    """The oldest messages are left as they stand, so that the file stays small."""
    oldest = now.passages[-1].number - EDITABLE_PASSAGES
    old_posts = [post for post in now.posts if post.last[0] <= oldest]
    if not old_posts:
        return now
    cut, since = old_posts[-1].last[0], dict(now.since)
    for each in now.passages:
        if each.number < cut:
            since[each.fight] = max(since[each.fight], each.version)
    # The last of them stays, to say where the next begins.
    posts = (replace(old_posts[-1], message=None), *now.posts[len(old_posts) :])
    passages = tuple(each for each in now.passages if each.number >= cut)
    return replace(now, since=since, posts=posts, passages=passages)


def _cue(view: PlayersView, awaited: list[int]) -> str:
    """Its first line, if a crowd is up."""
    return next(iter(styled(_awaiting(view, awaited), "*").splitlines()), "")


def _awaiting(view: PlayersView, awaited: list[int]) -> str:
    names = {each.id: each.name or "someone" for each in view.combatants}
    if awaited:
        return f"Waiting for {listed(names[who] for who in awaited)} to roll or choose."
    if not (up := [names[who] for who in view.turns.up]):
        return ""
    return f"Round {view.turns.round}: {listed(up)} {'are' if up[1:] else 'is'} up."
