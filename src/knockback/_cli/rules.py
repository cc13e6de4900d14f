"""`knockback rules`: the rules in our own words."""

import re

import click

from knockback._cli.output import say, show
from knockback._engine.narration import Rule
from knockback._errors import KnockbackError
from knockback._games.table import GAMES, rulebook_of
from knockback._text.names import quoted, suggestion

_RULES = {name: rule for game in GAMES.values() for name, rule in rulebook_of(game).items()}


@click.command("rules")
@click.argument("words", nargs=-1, metavar="[ID or WORD]")
def command(words: tuple[str, ...]) -> None:
    """Explain a rule, or list them all.

    \b
    Examples:
      knockback rules M24
      knockback rules brace
    """
    if not words:
        for game in GAMES.values():
            say(game.title, bold=True)
            show(f"  {name:<4}{rule.title}" for name, rule in rulebook_of(game).items())
        return
    for index, (name, rule) in enumerate(_matching(words).items()):
        show([""] if index else [])
        say(f"{name} {rule.title} ({rule.sources})", bold=True)
        say(rule.text, "  ")


def _matching(words: tuple[str, ...]) -> dict[str, Rule]:
    if all(word.upper() in _RULES for word in words):
        return {word.upper(): _RULES[word.upper()] for word in words}
    phrase = " ".join(words)
    if phrase.lower() in GAMES:
        return rulebook_of(GAMES[phrase.lower()])
    # Without its ending, "brace" finds "bracing" and "tumbling" finds "tumble".
    stem = re.sub(r"(?<=\w{4})(ing|ed|e|s)$", "", _plain(phrase))
    found = {name: rule for name, rule in _RULES.items() if stem in _plain(rule.title)}
    found |= {name: rule for name, rule in _RULES.items() if stem in _plain(rule.text)}
    if not found:
        vocabulary = {word for rule in _RULES.values() for word in _plain(rule.title).split()}
        hint = suggestion(phrase, [*_RULES, *sorted(vocabulary)])
        raise KnockbackError(
            f"No rule is called or mentions {quoted(phrase)}. {hint} `knockback rules` lists them."
        )
    return found


def _plain(text: str) -> str:
    return re.sub(r"[-_,]", " ", text.casefold())
