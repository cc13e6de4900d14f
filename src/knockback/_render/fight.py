"""A fight's log entries as lines of text and as Markdown."""

from collections.abc import Iterable

from knockback._engine.answers import Step
from knockback._fight.log import Entry
from knockback._fight.views.gm import View
from knockback._fight.views.players import PlayersView, SeenEntry
from knockback._render.markdown import escaped, fits, in_messages, ruling_paragraphs, styled


def rulings(entry: Entry) -> list[tuple[str, list[Step]]]:
    """A headline and its steps for each target of an attack, or for any other action."""
    if not entry.blows:
        return [(entry.headline, list(entry.steps))]
    *lines, last = entry.headline.split("\n")
    rest = [step for blow in entry.blows[len(lines) :] for step in blow.steps]
    own = zip(lines, entry.blows, strict=False)
    return [*((line, list(blow.steps)) for line, blow in own), (last, rest)]


def entry_markdown(entry: Entry) -> str:
    """One action is one message: if its arithmetic does not fit, that is left to the log."""
    if fits(whole := "\n\n".join(_paragraphs(entry))):
        return whole
    headlines = (styled(headline, "**") for headline, _ in rulings(entry))
    return in_messages([*headlines, *_warnings(entry), "*The fight's log has the arithmetic.*"])


def log_markdown(name: str, entries: Iterable[Entry]) -> str:
    parts = (part for entry in entries if not entry.backstage for part in _paragraphs(entry))
    return in_messages([f"# {escaped(name)}", *parts]) + "\n"


def story_markdown(entries: Iterable[SeenEntry], name: str | None = None) -> str:
    """What the players may know: each headline, and their own dice."""
    parts = [
        "\n".join(
            [styled(each.headline, "**"), *[styled("; ".join(each.dice), "*")] * bool(each.dice)]
        )
        for each in entries
    ]
    title = [f"# {escaped(name)}"] if name else []
    return in_messages([*title, *(parts or ["*Nothing that the players would see.*"])])


def status_markdown(view: View | PlayersView) -> str:
    """The turn order and everyone's state, as far as that view has them."""
    turns, names = view.turns, {each.id: each.name for each in view.combatants}
    lines = []
    for who in dict.fromkeys([*turns.order, *view.status]):
        status, name = view.status[who], escaped(names[who] or "")
        state = ", ".join(filter(None, (status.health, *status.tags, status.off_map)))
        label = f"**{name}** (up)" if who in turns.up else name
        lines.append(f"- {label}" + f": {styled(state)}" * bool(state))
    stage = f", round {turns.round}" * bool(turns.round)
    return in_messages([f"**{escaped(view.name)}**{stage}", "\n".join(lines)])


def _paragraphs(entry: Entry) -> list[str]:
    return [*(ruling_paragraphs(*ruling) for ruling in rulings(entry)), *_warnings(entry)]


def _warnings(entry: Entry) -> list[str]:
    return [styled(warning, "*") for warning in entry.warnings]
