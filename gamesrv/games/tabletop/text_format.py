"""Renders a table's views and actions as text."""

from typing import Any

MAX_RENDERED_MESSAGES = 5


def render_view(view: Any) -> str:
    tokens = [f"{t['name']} ({t['id']}) at {t['x']}, {t['y']}" for t in view["tokens"].values()]
    messages = list(view["messages"].values())[-MAX_RENDERED_MESSAGES:]
    chat = [f"{message['source']}: {_format_message(message)}" for message in messages]
    lines = [view["map"].get("name", "No map is shown."), *tokens, *chat]
    return "\n".join(" ".join(line.split()) for line in lines)


def format_action(action: dict[str, Any]) -> str:
    return _format_message(action["message"]) if "message" in action else str(action["type"])


def _format_message(message: dict[str, Any]) -> str:
    content = message["content"]
    if message["type"] == "chat":
        return str(content)
    return f"rolls {content['formula']}: {content['detail']} = {content['result']}"
