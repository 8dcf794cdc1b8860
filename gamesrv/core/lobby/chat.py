"""Chat in a room or in the lobby."""

from collections.abc import Collection

from gamesrv.core.client import Client
from gamesrv.core.identity.reports import ReportService
from gamesrv.core.identity.sanctions import SanctionRegistry
from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.matches.finished_match import FinishedMatch
from gamesrv.core.quotas import MessageQuota
from gamesrv.core.rooms.chat_log import ChatLog
from gamesrv.core.rooms.room import Room
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.model.records import ChatMessage
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.events import Event
from gamesrv.protocol.text_validation import validate_single_line
from gamesrv.protocol.wire import encode
from gamesrv.settings import Settings
from gamesrv.util.clocks import ServerClock

MAX_CHAT_LENGTH = 500
# In lines of the rate limit. By default it leaves five messages a second.
CHAT_COST = 19
# How long the participants of a match can chat after its end.
POST_MATCH_CHAT_SECONDS = 600


class ChatService:
    def __init__(
        self,
        settings: Settings,
        clock: ServerClock,
        sessions: SessionRegistry,
        sanctions: SanctionRegistry,
        reports: ReportService,
        index: PublicRoomIndex,
        room_service: RoomService,
    ) -> None:
        self._clock = clock
        self._sessions = sessions
        self._sanctions = sanctions
        self._reports = reports
        self._index = index
        self._room_service = room_service
        self._lobby_log = ChatLog()
        # Without a delay: a person is told to wait.
        self.quota = MessageQuota(clock, settings, burst_bytes=64 << 10, bytes_per_second=8 << 10)

    def validate_message(self, client: Client, sender: Session, text: str) -> str:
        """Return the normalized `text`, and charge `client` for it."""
        text = validate_single_line("text", text)
        self._sanctions.check_not_muted(sender)
        if not text:
            raise Refusal(ErrorCode.BAD_DATA, "The field 'text' is empty. Say something.")
        client.charge(CHAT_COST)
        return text

    def send_message(self, sender: Session, match: Room | FinishedMatch | None, text: str) -> None:
        """`text` comes from `validate_message`. A `match` of None is the lobby."""
        recipients = self._index.watchers if match is None else self.get_recipients(sender, match)
        message = self.record_message(sender, match.id if match else None, text, recipients)
        event = Event(
            message.match,
            "lobby.chat",
            {"player": message.player, "text": text, "time": message.time},
        )
        for session in recipients:
            if not session.is_ignoring(sender.player.id):
                session.send(event)
        if match is None:
            self._lobby_log.add_message(sender.player.id, event)
        elif isinstance(match, Room):
            match.record_chat(sender, event)
            if match.id in sender.joined_ids:
                self._room_service.restart_idle_timeout(match)

    def record_message(
        self, sender: Session, match_id: str | None, text: str, recipients: Collection[Session]
    ) -> ChatMessage:
        """Charge the sender's quota, and keep the message for reports."""
        self.quota.reserve_bytes(sender.owner, [match_id], len(encode(text)))
        message = ChatMessage(
            round(self._clock.get_unix_time(), 3), sender.player.name, match_id, text
        )
        self._reports.record_message(sender, message, recipients)
        return message

    def watch_lobby(self, session: Session, game: str | None) -> None:
        if session not in self._index.watchers:
            self._lobby_log.replay_messages(session)
        self._index.watchers[session] = game

    def get_recipients(self, sender: Session, match: Room | FinishedMatch) -> list[Session]:
        """Return the sessions that `sender` can reach in `match`, itself included."""
        if isinstance(match, FinishedMatch):
            recipients = self._sessions.get_sessions(match.get_participant_ids())
        else:
            recipients = (
                list(match.spectators.values())
                if match.is_spectator_only(sender)
                else match.get_sessions()
            )
        if sender not in recipients:
            raise Refusal(
                ErrorCode.NOT_IN_MATCH, f"You are not in {match.id}. Join or watch it first."
            )
        if (
            isinstance(match, FinishedMatch)
            and self._clock.get_seconds_since(match.record.ended) > POST_MATCH_CHAT_SECONDS
        ):
            raise Refusal(ErrorCode.WRONG_STATE, "That match is long over. Talk in the lobby.")
        return recipients
