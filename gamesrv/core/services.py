"""The composition root. Each service gets the collaborators that its constructor names by type."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gamesrv.core.bots.bot_player import BotFactory
from gamesrv.core.competitions.runner import CompetitionEnvironment
from gamesrv.core.competitions.service import CompetitionService
from gamesrv.core.identity.accounts import AccountService
from gamesrv.core.identity.authentication import Authenticator
from gamesrv.core.identity.login_policy import LoginPolicy
from gamesrv.core.identity.ratings import RatingService
from gamesrv.core.identity.reports import ReportService
from gamesrv.core.identity.sanctions import SanctionRegistry
from gamesrv.core.identity.sessions import SessionRegistry
from gamesrv.core.lifecycle import Lifecycle
from gamesrv.core.lobby.access import MatchAccess
from gamesrv.core.lobby.actions import ActionService
from gamesrv.core.lobby.broadcaster import Broadcaster
from gamesrv.core.lobby.chat import ChatService
from gamesrv.core.lobby.finder import MatchFinder
from gamesrv.core.lobby.host_actions import HostService
from gamesrv.core.lobby.idle_rooms import IdleRoomExpiry
from gamesrv.core.lobby.matchmaking import Matchmaker
from gamesrv.core.lobby.membership import MembershipService
from gamesrv.core.lobby.offers import OfferService
from gamesrv.core.lobby.relay import RelayService
from gamesrv.core.lobby.restorer import RoomRestorer
from gamesrv.core.lobby.results import ResultRecorder
from gamesrv.core.lobby.retention import RetentionService
from gamesrv.core.lobby.room_service import RoomService
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.core.match_queues import MatchQueues
from gamesrv.core.matches.match import MatchEnvironment
from gamesrv.core.players.absence import AbsenceService
from gamesrv.core.players.account_manager import AccountManager
from gamesrv.core.players.login import LoginService
from gamesrv.core.players.moderation import ModerationService
from gamesrv.core.players.presence import PresenceService
from gamesrv.core.players.revocation import Revoker
from gamesrv.core.policy import ServerPolicy
from gamesrv.core.quotas import StorageQuota
from gamesrv.core.rooms.registry import RoomRegistry
from gamesrv.core.rooms.room import RoomSignals
from gamesrv.core.rooms.room_index import PublicRoomIndex
from gamesrv.core.rooms.room_quotas import RoomQuotas
from gamesrv.core.rooms.room_settings import SettingsBuilder
from gamesrv.core.scheduler import Scheduler
from gamesrv.rules.game_types import GameRegistry
from gamesrv.settings import Settings
from gamesrv.store.interface import LoadedState, Store
from gamesrv.util.container import Container

# From the lowest layer to the highest. A service can name only those before it.
_SERVICES: tuple[Callable[..., object], ...] = (
    *(Scheduler, Lifecycle, MatchQueues, StorageQuota),
    *(SessionRegistry, AccountService, SanctionRegistry, LoginPolicy, Authenticator),
    *(ReportService, RatingService, MatchEnvironment),
    *(RoomSignals, RoomRegistry, RoomQuotas, SettingsBuilder, PublicRoomIndex, BotFactory),
    *(ResultRecorder, RoomService, MembershipService, SuspendedMatches, RoomRestorer, MatchFinder),
    *(MatchAccess, HostService, ChatService, ActionService, Broadcaster, RelayService, Matchmaker),
    *(OfferService, IdleRoomExpiry, RetentionService),
    *(AbsenceService, PresenceService, LoginService, Revoker, AccountManager, ModerationService),
    CompetitionEnvironment,
)


def build_services(
    store: Store,
    state: LoadedState,
    collaborators: Mapping[Any, Any],
    extensions: Sequence[Callable[..., object]],
) -> Container:
    """`collaborators` has at least a ServerClock, ServerPolicy, PasswordHasher and MoveProvider.

    Nothing is written, and no timer runs, until the Lifecycle is activated.
    """
    policy = collaborators[ServerPolicy]
    services = Container(
        {
            Store: store,
            LoadedState: state,
            Settings: policy.settings,
            GameRegistry: policy.games,
            **collaborators,
        }
    )
    for factory in (*_SERVICES, *extensions):
        services.create(factory)
    services.get(RoomRestorer).restore_rooms(state)
    services.create(CompetitionService)
    services.remove(LoadedState)
    return services
