"""Players' reports. Their chat messages come from the server's memory, so none can be forged."""

from collections import OrderedDict, deque
from collections.abc import Collection, Iterator
from math import ceil

import attrs

from gamesrv.core.identity.session import Session
from gamesrv.model.records import ChatMessage, Player, ReportRecord
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.protocol.names import get_name_key
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.addresses import Address
from gamesrv.util.clocks import ServerClock
from gamesrv.util.rate_limiter import RateLimiter

MESSAGES_PER_CHANNEL = 10
MAX_REPORTER_MESSAGES = 5
MAX_HISTORIES = 2000
MAX_OPEN_REPORTS = 1000
MAX_REPORTS_PER_ADDRESS = 100
MAX_REPORTS_PER_ACCOUNT = 20
# A message with more recipients than this counts as public.
MAX_RECORDED_RECIPIENTS = 64


@attrs.frozen
class _ChatHistory:
    """One player's last messages in one channel, which messages elsewhere do not displace."""

    player: Player
    address: Address | None
    messages: deque[tuple[ChatMessage, tuple[int, ...] | None]]
    """Each with the ids of its recipients, or None if it was public."""

    def get_received_messages(self, session: Session) -> list[ChatMessage]:
        """A report must not disclose a room that its author was not in."""
        return [
            message for message, ids in self.messages if ids is None or session.player.id in ids
        ]


class ReportService:
    def __init__(self, store: Store, state: LoadedState, clock: ServerClock) -> None:
        self._store = store
        self._clock = clock
        self.reporters = state.open_reports
        """By the id of each open report."""
        self._histories = OrderedDict[tuple[int, str | None], _ChatHistory]()
        self._limiter = RateLimiter(clock.reactor, burst=10, interval_seconds=60)

    def record_message(
        self, sender: Session, message: ChatMessage, recipients: Collection[Session]
    ) -> None:
        is_public = message.match is None or len(recipients) > MAX_RECORDED_RECIPIENTS
        if not is_public and len(recipients) < 2:
            return
        key = sender.player.id, message.match
        empty = _ChatHistory(sender.player, sender.address, deque(maxlen=MESSAGES_PER_CHANNEL))
        history = self._histories[key] = self._histories.pop(key, empty)
        history.messages.append(
            (message, None if is_public else tuple(s.player.id for s in recipients))
        )
        if len(self._histories) > MAX_HISTORIES:
            self._histories.popitem(last=False)

    def find_recent_sender(self, name: str, recipient: Session) -> Player | None:
        histories = self._find_histories(name)
        return next(
            (each.player for each in histories if each.get_received_messages(recipient)), None
        )

    def find_recent_address(self, name: str) -> Address | None:
        return next((history.address for history in self._find_histories(name)), None)

    def create_report(self, reporter: Session, player: Player, reason: str) -> int:
        self._charge_reporter(reporter)
        messages = self._get_messages(player, reporter)
        evidence = [message for message in messages if message.match][-MESSAGES_PER_CHANNEL:]
        evidence += [message for message in messages if not message.match]
        channels = {message.match for message in evidence}
        replies = [m for m in self._get_messages(reporter.player, reporter) if m.match in channels]
        chat = sorted(evidence + replies[-MAX_REPORTER_MESSAGES:], key=lambda message: message.time)
        report_id, now = self._store.allocate_id("report"), self._clock.get_unix_time()
        report = ReportRecord(now, reporter.player.name, player.name, player.id, reason, chat)
        self.reporters[report_id] = reporter.owner
        self._store.add_report(report_id, report, reporter.owner)
        return report_id

    def delete_report(self, report_id: int) -> None:
        self.reporters.pop(report_id, None)
        self._store.delete_report(report_id)

    def _charge_reporter(self, reporter: Session) -> None:
        owner, others = reporter.owner, self.reporters.values()
        address_count = sum(other.address_key == owner.address_key for other in others)
        account_count = sum(other.account == owner.account for other in others if other.account)
        if delay := self._limiter.get_delay(owner.address_key):
            message = f"Too many reports. Try again in {ceil(delay)} seconds."
        elif len(others) >= MAX_OPEN_REPORTS:
            message = "Too many reports wait for a moderator. Try again later."
        elif address_count >= MAX_REPORTS_PER_ADDRESS or account_count >= MAX_REPORTS_PER_ACCOUNT:
            message = "Your earlier reports wait for a moderator. Try again later."
        else:
            return self._limiter.charge(owner.address_key)
        raise LimitExceededError("reports", message)

    def _find_histories(self, name: str) -> Iterator[_ChatHistory]:
        """The most recent first."""
        name_key, histories = get_name_key(name), reversed(self._histories.values())
        return (history for history in histories if get_name_key(history.player.name) == name_key)

    def _get_messages(self, sender: Player, recipient: Session) -> list[ChatMessage]:
        histories = (
            history for history in self._histories.values() if history.player.id == sender.id
        )
        messages = (m for history in histories for m in history.get_received_messages(recipient))
        return sorted(messages, key=lambda message: message.time)
