"""Reloads the certificates and the config file, without closing any connection."""

from collections.abc import Callable

import attrs
from twisted.logger import Logger

from gamesrv.core.policy import ServerPolicy
from gamesrv.protocol.errors import StartupError
from gamesrv.protocol.wire import JsonObject
from gamesrv.service.certificates import Certificate
from gamesrv.settings import Settings

log = Logger(namespace="gamesrv")

# ServerPolicy reads these on each use. All other settings are fixed at start-up.
RELOADABLE_SETTINGS = (
    "ban",
    "bar_relay",
    "guests",
    "quick_clock",
    "quick_unrated",
    "registration",
    "server_password",
)


@attrs.define
class ConfigReloader:
    _read_settings: Callable[[], Settings]
    _settings: Settings
    """The settings in force, with the values that the operator configured."""
    _policy: ServerPolicy
    _certificates: list[Certificate]

    def reload(self) -> JsonObject:
        """Apply all changes, or apply none and raise StartupError."""
        try:
            return self._apply_changes()
        except StartupError as error:
            log.error(
                "Cannot reload, so the old certificates and settings stay: {error}", error=error
            )
            raise

    def _apply_changes(self) -> JsonObject:
        contexts = [certificate.read() for certificate in self._certificates]
        old, new = attrs.asdict(self._settings), attrs.asdict(self._read_settings())
        changed = [name for name in new if new[name] != old[name]]
        reloadable = {name: new[name] for name in changed if name in RELOADABLE_SETTINGS}
        self._policy.apply_settings(attrs.evolve(self._policy.settings, **reloadable))
        self._settings = attrs.evolve(self._settings, **reloadable)
        for certificate, context in zip(self._certificates, contexts, strict=True):
            certificate.context = context
        applied = [name.replace("_", "-") for name in reloadable]
        unapplied = [name.replace("_", "-") for name in changed if name not in reloadable]
        log.info(
            "Reloaded {count} certificates. Changed: {applied}. Needs a restart: {unapplied}",
            count=len(contexts),
            applied=", ".join(applied) or "nothing",
            unapplied=", ".join(unapplied) or "nothing",
        )
        return {"certificates": len(contexts), "changed": applied, "needs_restart": unapplied}
