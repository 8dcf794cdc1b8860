"""Keys, with which a program that cannot log in acts for a seat, or shows a match on a display."""

from collections.abc import Callable

from gamesrv.core.client import Client
from gamesrv.core.identity.accounts import PASSWORD_CREDENTIAL
from gamesrv.core.rooms.room import Member, Room
from gamesrv.model.records import KeyRecord
from gamesrv.protocol.errors import ErrorCode, LimitExceededError, Refusal
from gamesrv.util.tokens import generate_token, hash_token

MAX_KEYS_PER_SEAT = 8
MAX_CONNECTIONS_PER_KEY = 4


def issue_key(member: Member, is_display: bool, label: str) -> tuple[str, KeyRecord]:
    room = member.room
    if room.match is None or room.game_type.display_actions is None:
        raise Refusal(ErrorCode.WRONG_STATE, "Only a table that has started has keys.")
    if not member.is_playing:
        raise Refusal(
            ErrorCode.WRONG_STATE, "You are out of this match.", "To return, send lobby.join."
        )
    if is_display and member is not room.host:
        raise Refusal(ErrorCode.NOT_ALLOWED, "Only the host can make a key for a display.")
    if sum(key.seat == member.seat for key in room.keys) >= MAX_KEYS_PER_SEAT:
        raise LimitExceededError(
            "keys", f"You have {MAX_KEYS_PER_SEAT} keys to this match. Revoke one."
        )
    token, key_id = f"{room.number}-{generate_token()}", room.store.allocate_id("key")
    credential = (member.session and member.session.credential) or PASSWORD_CREDENTIAL
    room.keys += (
        key := KeyRecord(key_id, hash_token(token), member.seat, is_display, label, credential),
    )
    room.save()
    return token, key


def get_manageable_keys(member: Member) -> list[KeyRecord]:
    is_host = member is member.room.host
    return [key for key in member.room.keys if is_host or key.seat == member.seat]


def is_member_token(member: Member, token: str) -> bool:
    """Whether `token` is the member's session_token, or one of its keys other than a display's."""
    hashes = [
        key.hash for key in member.room.keys if key.seat == member.seat and not key.is_display
    ]
    return member.session is not None and hash_token(token) in (member.session.token_hash, *hashes)


def attach_connection(room: Room, key: KeyRecord, client: Client) -> None:
    connections = [connection for connection, used in room.key_connections.items() if used == key]
    if len(connections) >= MAX_CONNECTIONS_PER_KEY:
        # The oldest is probably a dead connection of the same client.
        error = Refusal(ErrorCode.REPLACED, "Too many connections use this key.")
        close_connection(room, connections[0], error)
    room.key_connections[client] = key


def close_connection(room: Room, client: Client, error: Refusal) -> None:
    client.queue_close(error)
    del room.key_connections[client]


def revoke_keys(room: Room, should_revoke: Callable[[KeyRecord], bool]) -> None:
    if revoked := list(filter(should_revoke, room.keys)):
        for client, key in list(room.key_connections.items()):
            if key in revoked:
                close_connection(room, client, create_revoked_key_error())
        room.keys = tuple(key for key in room.keys if key not in revoked)
        room.save()


def revoke_member_keys(member: Member) -> None:
    revoke_keys(member.room, lambda key: key.seat == member.seat)


def create_revoked_key_error() -> Refusal:
    return Refusal(
        ErrorCode.BAD_CREDENTIALS, "The key in this URL is unknown or revoked. Get a new one."
    )
