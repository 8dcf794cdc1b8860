"""The log of what the operator and the moderators do."""

from functools import partial

from twisted.logger import Logger

from gamesrv.commands.context import RequestContext
from gamesrv.core.players.moderation import OPERATOR
from gamesrv.store.interface import Store

AUDIT_NAMESPACE = "gamesrv.admin"

_log = Logger(namespace=AUDIT_NAMESPACE)


def get_author(context: RequestContext) -> str:
    return OPERATOR if context.is_operator else context.session.player.name


def log_action(context: RequestContext, store: Store, action: str) -> None:
    """An action is logged only once its writes are committed."""
    store.call_after_commit(
        partial(_log.info, "By {who}: {deed}", who=get_author(context), deed=action)
    )
