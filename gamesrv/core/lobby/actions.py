"""The server's own rules for a player's action, which apply before the game's."""

from typing import Annotated

import attrs
from msgspec import Meta

from gamesrv.core.client import Client
from gamesrv.core.lobby.chat import MAX_CHAT_LENGTH, ChatService
from gamesrv.core.lobby.membership import check_may_leave
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.matches.match import Match
from gamesrv.core.rooms.room import Member
from gamesrv.core.rooms.seat_keys import revoke_member_keys
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.validation import convert_fields
from gamesrv.protocol.wire import JsonObject


@attrs.frozen
class _ChatFields:
    text: Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]


@attrs.define
class ActionService:
    _chat: ChatService

    def apply_action(
        self,
        client: Client,
        member: Member,
        action_type: str,
        fields: JsonObject,
        *,
        publish_to_actor: bool = False,
    ) -> JsonObject:
        """Return the reply. Set `publish_to_actor` unless `client` is the member's session's."""
        match, payer = member.room.match, None
        assert match is not None
        if match.game_type.is_persistent:
            fields = self._check_persistent_action(client, member, action_type, fields)
            payer = member.session.owner if member.session else None
        return match.apply_action(
            member.seat, action_type, fields, payer, publish_to_actor=publish_to_actor
        )

    def _check_persistent_action(
        self, client: Client, member: Member, action_type: str, fields: JsonObject
    ) -> JsonObject:
        room, action = member.room, member.room.game_type.actions.get(action_type)
        if action_type == "resign":
            check_may_leave(member)
            if not fields:
                revoke_member_keys(member)
        elif action and action.options.chat and member.session:
            text = self._chat.validate_message(
                client, member.session, convert_fields(fields, _ChatFields).text
            )
            message = self._chat.record_message(member.session, room.id, text, room.get_sessions())
            return fields | {"text": text, "time": int(message.time)}
        return fields


def check_not_stale(match: Match | FinishedMatch, seat: int, after_seq: int | None) -> None:
    """Reject the retry of an action that has been applied. `after_seq` is the field `after`."""
    if after_seq is None:
        return
    if (acted_seq := match.last_action_seqs.get(seat, 0)) > after_seq:
        message = f"You have acted since event {after_seq} (event {acted_seq})."
        raise Refusal(ErrorCode.STALE, message, "See game.state before you go on.")
    if after_seq > match.journal.seq:
        raise Refusal(
            ErrorCode.BAD_DATA, f"The field 'after' is past the latest event, {match.journal.seq}."
        )
