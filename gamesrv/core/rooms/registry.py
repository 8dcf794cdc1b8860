"""The rooms that are in memory, indexed by id, by invite and by session."""

from collections import Counter
from collections.abc import Hashable

from gamesrv.core.identity.session import Session
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.rooms.room import Member, Room
from gamesrv.model.records import Owner
from gamesrv.util.counters import add_count


class RoomRegistry:
    def __init__(self, sessions: SessionRegistry) -> None:
        self.by_id: dict[str, Room] = {}
        self.by_invite: dict[str, Room] = {}
        self.persistent_rooms: set[Room] = set()
        """Those whose games keep their seats."""
        self.room_counts = Counter[Hashable]()
        """By owner, as in `count_room`. It includes stored rooms that are not in memory."""
        self._counted_keys: dict[int, tuple[Hashable, ...]] = {}
        sessions.account_registered.connect(self._update_members)

    def add(self, room: Room) -> None:
        """Call it again when the room's invite or game has changed."""
        self.by_id[room.id] = self.by_invite[room.settings.invite] = room
        self.count_room(room.number, room.owner, room.game_type.keeps_seats)
        if room.game_type.keeps_seats:
            self.persistent_rooms.add(room)
        else:
            self.persistent_rooms.discard(room)

    def remove(self, room: Room) -> None:
        del self.by_id[room.id]
        self.by_invite.pop(room.settings.invite, None)
        self.persistent_rooms.discard(room)
        self.count_room(room.number, None)

    def count_room(self, number: int, owner: Owner | None, is_persistent: bool = False) -> None:
        """Count the room against `owner`, in place of any earlier count."""
        for key in self._counted_keys.pop(number, ()):
            add_count(self.room_counts, key, -1)
        if owner is not None:
            keys = owner.address_key, owner.account, (owner.address_key, is_persistent)
            self._counted_keys[number] = keys
            self.room_counts.update(keys)

    def find_member(self, session: Session, match_id: str) -> Member | None:
        if room := self.by_id.get(match_id):
            for member in room.members:
                if member.session is session:
                    return member
        return None

    def get_members(self, session: Session) -> list[Member]:
        return [m for match_id in session.joined_ids if (m := self.find_member(session, match_id))]

    def get_rooms(self, session: Session) -> list[Room]:
        """Return the rooms in which the session has a seat or is a spectator."""
        return [self.by_id[match_id] for match_id in (*session.joined_ids, *session.watched_ids)]

    def get_offers(self, session: Session) -> list[Room]:
        return [self.by_id[match_id] for match_id in session.offered_ids]

    def send_presence_updates(self, session: Session) -> None:
        """Send the other sessions in its rooms an update, which shows whether it is online."""
        for member in self.get_members(session):
            event = member.room.create_update_event()
            for other in member.room.get_sessions():
                if other is not session:
                    other.send(event)

    def _update_members(self, session: Session) -> None:
        for member in self.get_members(session):
            member.player = session.player
            member.room.save()
