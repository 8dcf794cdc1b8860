"""admin.*: kicks, mutes, bans and reports, for moderators and the operator."""

from typing import Annotated

import attrs
from msgspec import Meta, to_builtins

from gamesrv.commands.admin.audit import get_author, log_action
from gamesrv.commands.context import RequestContext
from gamesrv.commands.pagination import create_page, parse_cursor
from gamesrv.commands.params import CursorParams, Reason
from gamesrv.commands.registry import command
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.sanctions import describe_sanction
from gamesrv.core.players.moderation import ModerationService
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import JsonObject
from gamesrv.store.interface import Store

REPORTS_PER_PAGE = 50

Duration = Annotated[
    Annotated[float, Meta(gt=0, le=10**10)] | None,
    Meta(description="The duration. By default, permanent."),
]


@attrs.frozen
class PlayerParams:
    player: Annotated[str, Meta(description="The player's name.")]


@attrs.frozen
class KickParams(PlayerParams):
    reason: Reason = ""


@command('admin.kick {"player":"bob"}', permission="moderators", writes=True)
async def handle_kick(
    context: RequestContext, params: KickParams, store: Store, moderation: ModerationService
) -> None:
    """End a player's session, which resigns their games. They may log in again."""
    reason = validate_single_line("reason", params.reason)
    player = await moderation.kick_player(get_author(context), params.player, reason)
    log_action(context, store, f"kicked {player.name}{': ' * bool(reason)}{reason}")


@attrs.frozen
class MuteParams(KickParams):
    seconds: Duration = None


@command('admin.mute {"player":"bob","seconds":3600}', permission="moderators", writes=True)
async def handle_mute(
    context: RequestContext, params: MuteParams, store: Store, moderation: ModerationService
) -> None:
    """Stop a name's chat and relayed messages."""
    reason = validate_single_line("reason", params.reason)
    mute = await moderation.mute_player(get_author(context), params.player, params.seconds, reason)
    log_action(context, store, describe_sanction(mute, mute.target))


@attrs.frozen
class BanParams:
    target: Annotated[str, Meta(description="A name; or for the operator, an address or network.")]
    reason: Reason = ""
    seconds: Duration = None
    address: Annotated[bool, Meta(description="Also ban the address that the player is at.")] = (
        False
    )


@command('admin.ban {"target":"bob","seconds":86400}', permission="moderators", writes=True)
async def handle_ban(
    context: RequestContext, params: BanParams, store: Store, moderation: ModerationService
) -> JsonObject:
    """Keep a name or a network out. Their sessions end, which resigns their games."""
    reason = validate_single_line("reason", params.reason)
    bans, session_count = await moderation.ban_target(
        get_author(context), params.target, params.seconds, reason, params.address
    )
    for ban in bans:
        log_action(context, store, describe_sanction(ban, ban.target))
    return {"ended": session_count}


@attrs.frozen
class UnbanParams:
    target: Annotated[str, Meta(description="As it was banned.")]


@command('admin.unban {"target":"bob"}', permission="moderators", writes=True)
async def handle_unban(
    context: RequestContext, params: UnbanParams, store: Store, moderation: ModerationService
) -> None:
    """Lift a ban, with that on any address that was banned along with the name."""
    ban = await moderation.lift_sanction(get_author(context), "ban", params.target)
    log_action(context, store, f"lifted the ban on {ban.target}")


@command('admin.unmute {"player":"bob"}', permission="moderators", writes=True)
async def handle_unmute(
    context: RequestContext, params: PlayerParams, store: Store, moderation: ModerationService
) -> None:
    """Lift a mute."""
    mute = await moderation.lift_sanction(get_author(context), "mute", params.player)
    log_action(context, store, f"lifted the mute on {mute.target}")


@command("admin.sanctions", permission="moderators")
def handle_sanctions(
    context: RequestContext, params: CursorParams, moderation: ModerationService
) -> JsonObject:
    """List the bans and mutes that are in force. Only the operator sees those on addresses."""
    numbered = list(enumerate(moderation.list_sanctions(get_author(context)), start=1))
    return create_page("sanctions", numbered[parse_cursor(params.cursor) :])


@command("admin.reports", permission="moderators")
async def handle_reports(
    context: RequestContext, params: CursorParams, store: Store, accounts: AccountService
) -> JsonObject:
    """List the reports that are open, oldest first, each with its chat lines."""
    reports, items = await store.list_reports(parse_cursor(params.cursor), REPORTS_PER_PAGE), []
    for report_id, report in reports.items():
        item = {"report": report_id} | to_builtins(report)
        del item["player_id"]
        if (player := await accounts.find_player(report.player)) and player.id != report.player_id:
            item["note"] = "Somebody else has that name now."
        items.append((report_id, item))
    return ({"next": str(max(reports))} if len(reports) == REPORTS_PER_PAGE else {}) | create_page(
        "reports", items
    )


@attrs.frozen
class ResolveParams:
    report: Annotated[int, Meta(ge=1, le=10**18, description="From admin.reports.")]


@command('admin.resolve {"report":1}', permission="moderators", writes=True)
async def handle_resolve(
    context: RequestContext, params: ResolveParams, store: Store, moderation: ModerationService
) -> None:
    """Delete a report that has been dealt with."""
    await moderation.resolve_report(get_author(context), params.report)
    log_action(context, store, f"resolved report {params.report}")
