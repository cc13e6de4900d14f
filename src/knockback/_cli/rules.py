"""`knockback rules`: the rules in our own words."""

import re
from pathlib import Path

import click

from knockback._cli.documents import deliver, document_flags, kind_wanted
from knockback._cli.flags import Flag, SectionedCommand, output_flag
from knockback._cli.output import say, show
from knockback._cli.request import house_rules_flag, house_rules_in
from knockback._cli.values import TEXT
from knockback._engine.narration import Rule
from knockback._errors import KnockbackError
from knockback._games.handout import handout_of
from knockback._games.house_rules import HouseRules
from knockback._games.registry import GAMES, read_options, rulebook_of
from knockback._importers.which_game import game_called
from knockback._render.handout import FORMATS
from knockback._store.store import Store
from knockback._text.names import listed, quoted, suggestion


@click.command(
    "rules",
    cls=SectionedCommand,
    params=[
        house_rules_flag(help="In the numbers of this file."),
        Flag(["--fight"], type=TEXT, heading="House rules", help="In the numbers of this fight."),
        output_flag(["--handout"], is_flag=True, help="The knockback rule on one page."),
        *document_flags(FORMATS),
    ],
)
@click.argument("words", nargs=-1, metavar="[ID or WORD]")
def command(
    words: tuple[str, ...],
    house_rules: Path | None,
    fight: str | None,
    handout: bool,
    kind: str | None,
    output: Path | None,
) -> None:
    """Explain a rule, list them all, or print a handout.

    \b
    Examples:
      knockback rules M24
      knockback rules brace
      knockback rules --fight demo --handout -o handout.html
    """
    table = _table(house_rules, fight)
    if handout or kind or output:
        wanted = kind_wanted(FORMATS, kind, output)
        deliver(FORMATS[wanted](handout_of(table or _source(words))), output)
        return
    options = read_options(GAMES[table.game], table.options) if table else None
    games = [GAMES[table.game]] if table else list(GAMES.values())
    books = {game.name: rulebook_of(game, options) for game in games}
    if not words:
        for game in games:
            say(game.title, bold=True)
            show(f"  {name:<4}{rule.title}" for name, rule in books[game.name].items())
        return
    for index, (name, rule) in enumerate(_matching(words, books).items()):
        show([""] if index else [])
        say(f"{name} {rule.title} ({rule.sources})", bold=True)
        say(rule.text, "  ")


def _table(house_rules: Path | None, fight: str | None) -> HouseRules | None:
    if fight is None:
        return house_rules_in(house_rules, None) if house_rules else None
    if house_rules:
        raise KnockbackError("Give --house-rules or --fight, not both.")
    from knockback._services.fights import house_rules_of  # only a fight needs SQLite

    return house_rules_of(Store.usual(), fight)


def _source(words: tuple[str, ...]) -> HouseRules:
    if not words:
        raise KnockbackError(
            f"A handout is for one game. Add {listed(GAMES, 'or')}, or --house-rules FILE."
        )
    return HouseRules(game_called(" ".join(words)).name, "the rule as written", {})


def _matching(words: tuple[str, ...], books: dict[str, dict[str, Rule]]) -> dict[str, Rule]:
    rules = {name: rule for book in books.values() for name, rule in book.items()}
    if all(word.upper() in rules for word in words):
        return {word.upper(): rules[word.upper()] for word in words}
    phrase = " ".join(words)
    if phrase.lower() in books:
        return books[phrase.lower()]
    # Without its ending, "brace" finds "bracing" and "tumbling" finds "tumble".
    stem = re.sub(r"(?<=\w{4})(ing|ed|e|s)$", "", _plain(phrase))
    found = {name: rule for name, rule in rules.items() if stem in _plain(rule.title)}
    found |= {name: rule for name, rule in rules.items() if stem in _plain(rule.text)}
    if not found:
        vocabulary = {word for rule in rules.values() for word in _plain(rule.title).split()}
        hint = suggestion(phrase, [*rules, *sorted(vocabulary)])
        raise KnockbackError(
            f"No rule is called or mentions {quoted(phrase)}. {hint} `knockback rules` lists them."
        )
    return found


def _plain(text: str) -> str:
    return re.sub(r"[-_,]", " ", text.casefold())
