"""Text commands for chat and its moderation."""

from msgspec import to_builtins

from gamesrv.adapters.text.arguments import split_first_word
from gamesrv.adapters.text.context import TextContext, create_usage_error
from gamesrv.adapters.text.formatting import format_table
from gamesrv.adapters.text.registry import text_command
from gamesrv.protocol.wire import JsonObject
from gamesrv.util.text_format import format_timestamp, join_names, parse_duration

MAX_REPORTS = 10


@text_command("say TEXT", "chat")
async def handle_say(context: TextContext, arguments: str) -> None:
    """Chat in your match or, outside one, in the lobby."""
    if not arguments:
        raise create_usage_error("Type it as: say hello")
    await context.request("lobby.chat", context.current_match, text=arguments)


@text_command("shout TEXT")
async def handle_shout(context: TextContext, arguments: str) -> None:
    """Chat in the lobby. Its chat is hidden while you are playing."""
    if not arguments:
        raise create_usage_error("Type it as: shout hello")
    await context.request("lobby.chat", text=arguments)
    if await context.is_playing():
        context.write("Sent to the lobby.")


@text_command("ignore NAME", "mute")
async def handle_ignore(context: TextContext, arguments: str) -> None:
    """Block a player's chat and challenges."""
    await _set_ignored(context, arguments, is_ignored=True)


@text_command("unignore NAME", "unmute")
async def handle_unignore(context: TextContext, arguments: str) -> None:
    """Unblock a player's chat and challenges."""
    await _set_ignored(context, arguments, is_ignored=False)


@text_command("report NAME REASON")
async def handle_report(context: TextContext, arguments: str) -> None:
    """Report a player to the moderators."""
    name, _, reason = arguments.partition(" ")
    if not reason.strip():
        raise create_usage_error("Type it as: report NAME and then your reason")
    await context.request("session.report", player=name, reason=reason)
    context.write("The moderators have your report, with that player's recent chat to you.")


@text_command("mod ACTION")
async def handle_mod(context: TextContext, arguments: str) -> None:
    """As a moderator, review reports, and kick, mute or ban players.

    mod reports, mod resolve NUMBER, mod list, mod kick NAME [REASON],
    mod mute NAME [2h] [REASON], mod unmute NAME, mod ban NAME [7d] [REASON], mod unban NAME.
    mod banall is like mod ban, and also bans the player's address.
    """
    action, arguments = split_first_word(arguments)
    name, _, remainder = arguments.partition(" ")
    if action == "reports":
        _write_reports(context, (await context.request("admin.reports"))["reports"])
    elif action == "list":
        sanctions = to_builtins((await context.request("admin.sanctions"))["sanctions"])
        rows = [_format_sanction(sanction) for sanction in sanctions]
        context.write(format_table(rows) or "Nobody is banned or muted.")
    else:
        command, data = _parse_mod_action(action, name, remainder.strip())
        await context.request(command, **data)
        context.write("Done.")


async def _set_ignored(context: TextContext, name: str, *, is_ignored: bool) -> None:
    reply = await context.request("session.ignore", player=name, ignore=is_ignored)
    context.write(f"You ignore {join_names(reply['ignored']) or 'nobody'}.")


def _parse_mod_action(action: str, name: str, text: str) -> tuple[str, JsonObject]:
    fields = _parse_duration_and_reason(text) if action in ("mute", "ban", "banall") else {}
    requests: dict[str, tuple[str, JsonObject]] = {
        "resolve": ("admin.resolve", {"report": int(name) if name.isdecimal() else 0}),
        "kick": ("admin.kick", {"player": name, "reason": text}),
        "mute": ("admin.mute", {"player": name, **fields}),
        "unmute": ("admin.unmute", {"player": name}),
        "ban": ("admin.ban", {"target": name, **fields}),
        "banall": ("admin.ban", {"target": name, "address": True, **fields}),
        "unban": ("admin.unban", {"target": name}),
    }
    if action not in requests or not name:
        raise create_usage_error("For what mod can do, type: help mod")
    return requests[action]


def _parse_duration_and_reason(text: str) -> JsonObject:
    """Rejects a malformed duration: as part of the reason, it would make the sanction permanent."""
    words = text.split()
    words = words[1:] if words[:1] == ["for"] and words[1:] and words[1][0].isdigit() else words
    for word_count in (1, 2):
        if seconds := parse_duration(" ".join(words[:word_count])):
            return {"reason": " ".join(words[word_count:]), "seconds": seconds}
    if words and words[0][0].isdigit():
        raise create_usage_error(
            "Give the time as 30m, 2h, 7d or 2w, or omit it for no time limit."
        )
    return {"reason": text}


def _format_sanction(sanction: JsonObject) -> tuple[str, ...]:
    expiry = format_timestamp(sanction["until"]) if sanction["until"] else "permanent"
    return sanction["kind"], sanction["target"], expiry, sanction["by"], sanction["reason"]


def _write_reports(context: TextContext, reports: list[JsonObject]) -> None:
    for report in reports[:MAX_REPORTS]:
        context.write("{report}. {by} reported {player}: {reason}".format_map(report))
        if "note" in report:
            context.write(f"    {report['note']}")
        context.write(*(f"    <{line['player']}> {line['text']}" for line in report["chat"]))
    if not 0 < len(reports) <= MAX_REPORTS:
        context.write("There are more. Resolve these first." if reports else "No report is open.")
