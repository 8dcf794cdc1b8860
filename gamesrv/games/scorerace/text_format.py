"""Renders a score race's views and actions as text."""

from typing import Any


def render_view(view: Any) -> str:
    track = view["piece"]["name"] if view["piece"] else "No piece yet"
    rows = [
        f"{racer['player']:<24} {_format_racer_status(racer, view['host'])}"
        for racer in view["racers"]
    ]
    return "\n".join([f"{track}: {view['phase']}", *rows])


def format_action(action: dict[str, Any]) -> str:
    action_type = action["type"]
    if action_type == "set":
        return ", ".join(
            f"{name} {value}".lower() for name, value in action.items() if name != "type"
        )
    summary_fields = {"pick": "name", "finish": "score", "pass_host": "to", "rotate": "on"}
    field = summary_fields.get(action_type)
    return f"{action_type} {action[field]}" if field else str(action_type)


def _format_racer_status(racer: dict[str, Any], host: str) -> str:
    if racer["result"]:
        return f"{racer['result']['score']:,}"
    states = [state for state in ("racing", "lacks_piece", "ready") if racer[state]]
    return " ".join([*states[:1], *["host"] * (racer["player"] == host)]).replace("_", " ")
