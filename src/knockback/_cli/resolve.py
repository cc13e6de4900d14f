"""`knockback resolve`: the contract over JSON Lines, for programs."""

import sys
from io import BufferedIOBase

import click
import msgspec

from knockback._cli.json_lines import batches
from knockback._contract import decode_request
from knockback._errors import KnockbackError
from knockback._games.rulings import odds_of, rule_on

_encode = msgspec.json.Encoder().encode


@click.command("resolve")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--odds", is_flag=True, help="Answer with exact odds instead of a ruling.")
def command(file: BufferedIOBase, odds: bool) -> None:
    """Answer JSON requests, one a line, for programs.

    Reads FILE or standard input, and prints one line for each request as it goes. A request may
    also span several lines, and an array stands for the requests in it. If any was bad, the exit
    status is 2. `knockback schema` describes a request.

    \b
    Example:
      echo '{"game": "mm3", "attacker": {"strength": 7}, "seed": 1}' \\
        | knockback resolve
    """
    failed = False
    for requests in batches(file):
        lines, any_bad = _answers(odds, requests)
        failed |= any_bad
        sys.stdout.buffer.write(lines)
        sys.stdout.buffer.flush()  # a caller may be waiting for these before it sends more
    sys.exit(2 if failed else 0)


def _answers(odds: bool, requests: list[bytes]) -> tuple[bytes, bool]:
    lines, any_bad = [], False
    for text in requests:
        try:
            request = decode_request(text)
            lines.append(_encode(odds_of(request).to_dict() if odds else rule_on(request)))
        except KnockbackError as error:
            if "not valid JSON" in error.message:
                error.message += " Give one whole request a line, or an array of them."
            lines.append(_encode(error.to_dict()))
            any_bad = True
    return b"\n".join([*lines, b""]), any_bad
