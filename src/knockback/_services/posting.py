"""A fight as Markdown, to post. It is what the players may know, unless it is for the `gm`."""

from knockback._render.fight import entry_markdown, log_markdown, status_markdown, story_markdown
from knockback._services.fights import logged, view, view_for_players
from knockback._store.store import Store


def entry_text(store: Store, name: str, version: int, gm: bool) -> str:
    entry = logged(store, name, version).entry
    if gm:
        return entry_markdown(entry)
    story = view_for_players(store, name, None).log
    return story_markdown(each.entry for each in story if each.version == version)


def log_text(store: Store, name: str, gm: bool, last: int | None = None) -> str:
    if gm:
        whole = view(store, name, last)
        return log_markdown(whole.name, (each.entry for each in whole.log))
    seen = view_for_players(store, name, last)
    return story_markdown((each.entry for each in seen.log), seen.name) + "\n"


def status_text(store: Store, name: str, gm: bool) -> str:
    return status_markdown(view(store, name, 0) if gm else view_for_players(store, name, 0))
