"""Remake the parts of docs/ that come from the product: `python -m scripts.make_docs`."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec import Struct, structs
from playwright.sync_api import Browser

from knockback._fight.examples import examples
from knockback._games.registry import GAMES, Game, rulebook_of
from knockback._schema.fields import fields_of
from knockback._space.things import Obstacle
from scripts.live import Server, chromium

DOCS = Path(__file__).parent.parent / "docs"
CHART = "sweep mm3 --vary strength=1..20 --vary mass=1,3,5 --compare extreme-knockback"
PLACES = {
    "Anvil Annie": (37.5, 62.5),
    "Slipstream": (12.5, 52.5),
    "Half Nelson": (77.5, 62.5),
    "Baron Blight": (57.5, 42.5),
    "Wrecking Belle": (77.5, 57.5),
    "Goon 1": (22.5, 47.5),
    "Goon 2": (92.5, 52.5),
}
HAVOC = {
    (40, 39): {"at": (37.5, 70), "turn_deg": 45},
    (37, 70.5): {"at": (38, 42), "turn_deg": 205, "state": "destroyed"},
    (88, 39.5): {"turn_deg": 168, "state": "broken"},
    (85, 69.5): {"dents": 2},
}

_GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def _rules(game: Game) -> list[str]:
    rows = (
        f"| {name} | {'/'.join(rule.marks)} | **{rule.title}.** {rule.text} |"
        for name, rule in rulebook_of(game).items()
    )
    return ["| id | from | rule |", "|---|---|---|", *rows]


def _fields(parts: dict[str, type[Struct]]) -> list[str]:
    rows = ["| part | field | default | meaning |", "|---|---|---|---|"]
    for part, struct in parts.items():
        required = {field.name for field in structs.fields(struct) if field.required}
        for index, field in enumerate(fields_of(struct).values()):
            of = f" Of: {', '.join(field.choices)}." if field.choices else ""
            label = (
                "" if field.label.lower() == field.name.replace("_", " ") else f"{field.label}. "
            )
            cells = (
                part * (not index),
                f"`{field.name}`",
                "required" if field.name in required else json.dumps(field.default),
                label + field.help + of,
            )
            rows.append(f"| {' | '.join(cells)} |")
    return rows


def _table(name: str) -> list[str]:
    if name == "obstacle fields":
        return _fields({"obstacle": Obstacle})
    key, what = name.split()
    game = GAMES[key]
    parts = {part: getattr(game, part) for part in ("character", "attack", "choices", "options")}
    return _rules(game) if what == "rules" else _fields(parts)


def regenerated(page: str) -> str:
    return _GENERATED.sub(lambda m: m[1] + "".join(f"{row}\n" for row in _table(m[2])) + m[3], page)


def _picture_table(browser: Browser, server: Server) -> None:
    page = browser.new_page(viewport={"width": 1440, "height": 800})
    fights, name = f"{server.url}/api/v1/fights", "Rush Hour"
    new = {"name": name, "game": "mm3", "backdrop": "street", "walls_break": True}
    props = {
        tuple(each["at"]): each["id"]
        for each in page.request.post(fights, data=new).json()["props"]
    }
    cast = [
        sheet | {"at": PLACES[sheet["name"]], "dexterity": 8}
        for sheet in examples()["diner"].combatants
        if sheet["name"] in PLACES
    ]
    for action in (
        {"do": "add", "characters": cast},
        *({"do": "edit_prop", "id": props[at], "changes": each} for at, each in HAVOC.items()),
        {"do": "manoeuvre", "name": "lift", "who": "Anvil Annie", "target": "taxi"},
    ):
        assert page.request.post(f"{fights}/{name}/actions", data={"action": action}).ok, action
    page.goto(f"{server.url}/#{name}")
    for who in ("Anvil Annie", "Baron Blight"):
        page.get_by_role("group", name="Map").get_by_label(who).locator(".emblem").click()
    page.get_by_role("radio", name="Trade 5,").check()
    page.locator(".strike.broke").first.wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=DOCS / "table.png")


def _picture_phone(browser: Browser, server: Server) -> None:
    page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    api = f"{server.url}/api/v1"
    page.request.post(f"{api}/fights", data={"name": "Diner", "example": "diner"})
    page.request.post(
        f"{api}/hosting", data={"shown": "Diner", "seats_offered": True, "trust": True}
    )
    page.goto(f"{server.url}/players")
    for name in ("Play Anvil Annie", "Target Baron Blight"):
        page.get_by_role("button", name=name).tap()
    page.get_by_role("radio", name="Trade 4,").check()
    page.get_by_text("lines up Baron Blight: 45 ft").wait_for()
    page.screenshot(path=DOCS / "phone-trade.png", animations="disabled")
    page.get_by_role("button", name="Attack!").tap()
    page.get_by_text("I roll a real die").tap()
    page.get_by_role("button", name="3", exact=True).tap()
    page.locator(".verdict").wait_for()
    page.screenshot(path=DOCS / "phone-die.png", animations="disabled")


def main() -> None:
    for path in DOCS.glob("*.md"):
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
    chart = [sys.executable, "-m", "knockback", *CHART.split(), "--output", str(DOCS / "sweep.svg")]
    subprocess.run(chart, check=True)
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, chromium() as browser:
        _picture_table(browser, server)
        _picture_phone(browser, server)


if __name__ == "__main__":
    main()
