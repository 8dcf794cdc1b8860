"""Dice commands, such as /r 2d20kh+3 [Sword:attack]."""

import re
from random import Random

from gamesrv.api import IllegalMove
from gamesrv.games.tabletop.models import JsonObject

MAX_DICE = 100
MAX_SIDES = 1000
MAX_TERMS = 20

_COMMAND = re.compile(r"/r(?:oll)?(?![a-ce-z])([^\[]*)(?:\[(.*)\]\s*)?", re.IGNORECASE)
_TERM = re.compile(
    r"([+-])(?:([0-9]{0,4})d([0-9]{1,4}|%)(?:([kd][hl]|k)([0-9]{0,4}))?|([0-9]{1,6}))"
)
_ROLL_TYPES = ("check", "save", "attack", "damage", "heal")
_USAGE = (
    "Roll as in /r 2d20kh+3 [title]. kh and kl keep the highest or lowest; dh and dl drop them."
)


def roll_dice(command: str, random: Random) -> JsonObject:
    command_match = _COMMAND.fullmatch(command)
    if not command_match:
        raise IllegalMove(f"Unknown command. {_USAGE}")
    if re.search(r"[0-9]\s+[0-9]", command_match[1]):
        raise IllegalMove(f"Two numbers need a + or - between them. {_USAGE}")
    formula = "".join(command_match[1].lower().split())
    terms = re.findall(r"[+-][^+-]*", formula if formula.startswith(("+", "-")) else f"+{formula}")
    if len(terms) > MAX_TERMS:
        raise IllegalMove(f"A roll has at most {MAX_TERMS} terms, not {len(terms)}.")
    total, details, remaining_dice = 0, [], MAX_DICE
    for term in terms:
        value, detail, dice_count = _roll_term(term, random, remaining_dice)
        total += -value if term[0] == "-" else value
        details += [term[0], detail]
        remaining_dice -= dice_count
    title, _, roll_type = (command_match[2] or "").rpartition(":")
    if roll_type.strip().lower() not in _ROLL_TYPES:
        title, roll_type = command_match[2] or "", ""
    labels = {"name": title.strip(), "type": roll_type.strip().lower()}
    roll = {"formula": formula, "result": total, "detail": " ".join(details).removeprefix("+ ")}
    return roll | {key: value for key, value in labels.items() if value}


def _roll_term(term: str, random: Random, max_dice: int) -> tuple[int, str, int]:
    """Return the value, detail text and dice count of `term`. Dropped dice are in parentheses."""
    term_match = _TERM.fullmatch(term)
    if not term_match:
        raise IllegalMove(f"That formula cannot be read. {_USAGE}")
    if term_match[6]:
        return int(term_match[6]), term_match[6], 0
    count, sides = int(term_match[2] or 1), int(term_match[3].replace("%", "100"))
    if not (1 <= count <= max_dice and 1 <= sides <= MAX_SIDES):
        raise IllegalMove(f"A roll has 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES} sides.")
    faces = [random.randint(1, sides) for _ in range(count)]
    ascending = sorted(range(count), key=faces.__getitem__)
    selected_count = min(int(term_match[5] or 1), count)
    counted = {
        None: ascending,
        "k": ascending[count - selected_count :],
        "kh": ascending[count - selected_count :],
        "kl": ascending[:selected_count],
        "dh": ascending[: count - selected_count],
        "dl": ascending[selected_count:],
    }[term_match[4]]
    face_texts = (
        str(face) if index in counted else f"({face})" for index, face in enumerate(faces)
    )
    return sum(faces[index] for index in counted), f"[{', '.join(face_texts)}]", count
