"""What a program can depend on, read from the running product.

`python -m tests.released.surface FILE` records it for a release. Never edit a recorded one.
"""

import json
import random
import sys
from pathlib import Path

import click

import knockback
from knockback._api.every_route import ENDPOINTS
from knockback._api.openapi import openapi
from knockback._cli.main import main
from knockback._render.json_schema import schema_of

WORDING = ("headline", "steps", "prompt")


def flags(group=main, path=()):
    found = {}
    for name in group.list_commands(None):
        command, line = group.get_command(None, name), (*path, name)
        options = (each for each in command.params if isinstance(each, click.Option))
        found[" ".join(line)] = sorted(
            o for each in options for o in each.opts + each.secondary_opts
        )
        if isinstance(command, click.Group):
            found |= flags(command, line)
    return found


def routes():
    return {
        f"{method} {path}": sorted([each["operationId"], *(p["name"] for p in each["parameters"])])
        for path, methods in openapi(ENDPOINTS)["paths"].items()
        for method, each in methods.items()
    }


def schemas():
    homes = {part: schema_of(part)["$defs"] for part in ("request", "answer", "odds")}
    homes["openapi"] = openapi(ENDPOINTS)["components"]["schemas"]
    return {
        f"{home} {name}": sorted(schema.get("properties", ()))
        for home, definitions in homes.items()
        for name, schema in definitions.items()
    }


def names():
    return {"flags": flags(), "routes": routes(), "schemas": schemas()}


def without_wording(data):
    if isinstance(data, dict):
        return {key: without_wording(value) for key, value in data.items() if key not in WORDING}
    return list(map(without_wording, data)) if isinstance(data, list) else data


def answers_to(request):
    ruling = knockback.resolve(request).to_dict()
    return without_wording({"ruling": ruling, "odds": knockback.odds(request).to_dict()["summary"]})


def random_request(chance):
    def some(**fields):
        return {
            name: chance.choice(values) for name, values in fields.items() if chance.random() < 0.5
        }

    def thing():
        return {"toughness": chance.randint(0, 8), **some(gives_way=[True], debris=[2, "d4"])}

    def point():
        return [chance.randint(2, 40), chance.randint(-9, 9)]

    walls = [{"from": point(), "to": point(), **thing()} for _ in range(4)]
    scene = {"attacker_at": [-5, 0], "target_at": [0, 0], "walls": walls}
    course = chance.choice(
        [
            {"obstacles": [{"at_ft": at, **thing()} for at in chance.sample(range(40), 2)]},
            {"scene": scene | {"creatures": [{"at": point(), **thing()}]}},
            {},
        ]
    ) | {"seed": chance.choice([None, *range(9)])}
    if chance.random() < 0.3:
        attack = {"damage": chance.choice([4, "d6+2", "2d6+3"]), **some(bonus=[6])}
        target = some(hp=[5, 20], level=[5], con_prime=[True], acrobat=[True], can_fly=[True])
        return {"game": "victorious", "attack": attack, "target": target, **course}
    target = some(
        toughness=[6, 10, 14],
        parry=[4, 9],
        impervious=[4, 12],
        mass=[0, 3],
        acrobatics=[0, 8],
        can_fly=[True],
        minion=[True, False],
        bruises=[2],
        defending=[True, False],
        conditions=[["dazed"], ["prone"], ["staggered"], ["vulnerable"], ["incapacitated"]],
    )
    return {
        "game": "mm3",
        "attacker": {"strength": 12},
        "attack": some(bonus=[8, 12], improved_critical=[4], penetrating=[3], damage=[2]),
        "target": target,
        "choices": {"trade": chance.randint(0, 6), **some(knockdown=["always", "ask"])},
        "options": some(breakthrough=[True], bystander_damage=[True], degree_bands=["prose"]),
        **course,
    }


if __name__ == "__main__":
    chance = random.Random(1)
    requests = [random_request(chance) for _ in range(150)]
    lines = [names(), *({"request": each, **answers_to(each)} for each in requests)]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    Path(sys.argv[1]).write_text(text, encoding="utf-8")
