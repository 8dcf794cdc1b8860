"""How many bytes of images a table, a player, an address and the whole server may store."""

from collections.abc import Iterable

from gamesrv.adapters.maps.inventory import Owner, StoredImage
from gamesrv.adapters.maps.limits import MAX_BYTES_PER_TABLE, MAX_STORED_BYTES
from gamesrv.protocol.errors import LimitExceededError
from gamesrv.settings import MEBIBYTE, Settings

# Of --max-data-bytes. By default, 128 players behind one address can each store the largest image.
ADDRESS_QUOTA_DIVISOR = 8
PLAYER_QUOTA_DIVISOR = 64
# This bounds the number of files.
MIN_CHARGED_BYTES = 64 * 1024

_QUOTA_ADVICE = "Remove a map or close a table. An image counts for ten minutes after its upload."


class Quota:
    """The usage that counts against one upload."""

    def __init__(
        self, settings: Settings, images: Iterable[StoredImage], table_number: int, owner: Owner
    ) -> None:
        self._settings = settings
        self._has_address_quota = bool(settings.per_address and owner.address_key)
        self._total_bytes = self._table_bytes = self._player_bytes = self._address_bytes = 0
        for image in images:
            size = max(image.size, MIN_CHARGED_BYTES)
            self._total_bytes += size
            self._table_bytes += size * (image.table_number == table_number)
            if image.owner is not None:
                self._player_bytes += size * (image.owner.player_id == owner.player_id)
                self._address_bytes += size * (image.owner.address_key == owner.address_key)

    def check_size(self, image_bytes: int) -> None:
        """Raise LimitExceededError unless one more image of `image_bytes` fits."""
        size, total_limit = max(image_bytes, MIN_CHARGED_BYTES), self._settings.max_data_bytes
        player_limit = max(total_limit // PLAYER_QUOTA_DIVISOR, MAX_STORED_BYTES)
        address_limit = max(total_limit // ADDRESS_QUOTA_DIVISOR, MAX_STORED_BYTES)
        if self._table_bytes + size > MAX_BYTES_PER_TABLE:
            raise _create_quota_error("table-images", "A table", MAX_BYTES_PER_TABLE)
        if self._player_bytes + size > player_limit:
            raise _create_quota_error("player-images", "A player", player_limit)
        if self._has_address_quota and self._address_bytes + size > address_limit:
            raise _create_quota_error("address-images", "A network address", address_limit)
        if self._total_bytes + size > total_limit:
            raise create_server_full_error()


def create_server_full_error() -> LimitExceededError:
    return LimitExceededError(
        "max-data-bytes", "The server has no space left for images. Tell its operator."
    )


def _create_quota_error(limit: str, subject: str, max_bytes: int) -> LimitExceededError:
    return LimitExceededError(
        limit, f"{subject} may store {max_bytes // MEBIBYTE} MiB of images. {_QUOTA_ADVICE}"
    )
