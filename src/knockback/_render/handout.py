"""A handout for a terminal, for Discord, or as a page to print."""

from html import escape

from knockback._games.handout import Handout
from knockback._render.markdown import escaped, in_messages, styled
from knockback._render.terminal import wrapped

_CHANGES = "At this table"
_STYLE = """
@page { margin: 14mm }
body { font: 10pt/1.35 Georgia, serif; max-width: 182mm; margin: auto; color: #111 }
h1 { font: bold 20pt sans-serif; margin: 0; overflow-wrap: anywhere }
h2 { font: bold 11pt sans-serif; margin: 0 }
header { border-bottom: 2pt solid; margin-bottom: 4mm }
aside { border: 1pt solid; padding: 3mm; margin-bottom: 4mm }
ul, main { columns: 2; column-gap: 8mm }
ul { margin: 1mm 0 0; padding-left: 5mm }
section, li { break-inside: avoid }
p { margin: 0.5mm 0 3mm }
small { font-weight: normal; color: #555 }
"""


def handout_text(handout: Handout) -> str:
    lines = [*wrapped(handout.title), handout.subtitle]
    if handout.differences:
        lines += ["", f"{_CHANGES}:"]
        lines += [line for each in handout.differences for line in wrapped(each, "  - ")]
    lines.append("")
    for name, rule in handout.rules.items():
        lines += wrapped(f"{rule.title}. {rule.text}", f"{name:<4}")
    return "\n".join(lines) + "\n"


def handout_markdown(handout: Handout) -> str:
    changes = [f"**{_CHANGES}**", *(f"- {escaped(each)}" for each in handout.differences)]
    parts = [
        f"{styled(handout.title, '**')}\n{escaped(handout.subtitle)}",
        *["\n".join(changes)] * bool(handout.differences),
        *(
            f"**{escaped(rule.title)}** ({name}) {styled(rule.text)}"
            for name, rule in handout.rules.items()
        ),
    ]
    return in_messages(parts) + "\n"


def handout_html(handout: Handout) -> str:
    changes = "".join(f"<li>{escape(each)}</li>" for each in handout.differences)
    sections = "\n".join(
        f"<section><h2>{escape(rule.title)} <small>{name}</small></h2>"
        f"<p>{escape(rule.text)}</p></section>"
        for name, rule in handout.rules.items()
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{escape(handout.title)}</title>
<style>{_STYLE}</style>
<header><h1>{escape(handout.title)}</h1><p>{escape(handout.subtitle)}</p></header>
{changes and f"<aside><h2>{_CHANGES}</h2><ul>{changes}</ul></aside>"}
<main>
{sections}
</main>
</html>
"""


FORMATS = {"text": handout_text, "markdown": handout_markdown, "html": handout_html}
