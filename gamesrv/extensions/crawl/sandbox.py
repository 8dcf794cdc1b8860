"""Builds the command that runs crawl in isolation, since a player's rc file is code."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryFile

from gamesrv.protocol.errors import StartupError
from gamesrv.settings import MEBIBYTE, CrawlGame, Settings
from gamesrv.util.quoting import escape_text

ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "HOME": "/player",
    "LANG": "C.UTF-8",
    "TERM": "linux",
    "COLUMNS": "80",
    "LINES": "24",
}
RC_FILE, GAME_SOCKET, SERVER_SOCKET = "player.rc", "game.sock", "server.sock"

_SUPERVISOR_PATH = Path(__file__).with_name("supervise.sh")
_SYSTEM_PATHS = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/terminfo"),
)
_RESOURCE_LIMITS = (
    f"--as={1024 * MEBIBYTE}",
    f"--fsize={64 * MEBIBYTE}",
    "--cpu=7200",
    "--core=0",
    "--nofile=256",
    "--nproc=64",
)


class Sandbox:
    def __init__(self, game: CrawlGame, settings: Settings) -> None:
        self.game = game
        self.players_directory = Path(game.players or Path(settings.data) / "crawl" / game.id)
        self._bwrap_path = shutil.which("bwrap") or ""
        self._visible_paths = [Path(path) for path in game.folders or [Path(game.binary).parent]]
        save_paths = [other_game.players for other_game in settings.crawl]
        secrets = (settings.data, settings.private_key, settings.certificate, *save_paths)
        self._hidden_paths = [Path(path).resolve() for path in (*secrets, *game.hidden) if path]

    def check_directories(self) -> None:
        """Call as the user who will run the games. Raises StartupError."""
        try:
            for path in (Path(self.game.binary), *self._visible_paths):
                path.stat()
            self.players_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            TemporaryFile(dir=self.players_directory).close()
        except OSError as error:
            is_temporary_file = self.players_directory in Path(error.filename).parents
            path = self.players_directory if is_temporary_file else error.filename
            raise StartupError(f"cannot host {self.game.id}: {path}: {error.strerror}") from None

    def check_isolation(self) -> None:
        """Raises StartupError unless the binary can be executed in the sandbox."""
        if problem := self._find_problem():
            raise StartupError(f"cannot host {self.game.id}: {problem}")

    def build_command(
        self, player_directory: Path, temp_directory: Path, player_name: str
    ) -> list[str]:
        # Crawl allows fewer characters in a name, and would parse a leading - as an option.
        name = re.sub(r"[^\w-]", "", player_name).lstrip("-") or "player"
        home, temp = str(player_directory), str(temp_directory)
        return [
            *("/usr/bin/setsid", "/bin/sh", str(_SUPERVISOR_PATH), home, temp),
            *self._build_bwrap_command("--bind", home, "/player", "--bind", temp, temp),
            *(self.game.binary, "-name", name, "-rc", str(temp_directory / RC_FILE)),
            *("-macro", "/player/macros", "-morgue", "/player/morgue", *self.game.options),
            *("-dir", "/player", "-throttle", "-extra-opt-last", "wiz_mode=never"),
            *("-extra-opt-last", "explore_mode=never"),
            *("-webtiles-socket", str(temp_directory / GAME_SOCKET), "-await-connection"),
        ]

    def _build_bwrap_command(self, *mounts: str) -> list[str]:
        args = [self._bwrap_path, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        args += ["--hostname", "crawl", "--dev", "/dev"]
        for path in (*map(Path, _SYSTEM_PATHS), *self._visible_paths):
            args += ["--ro-bind-try", str(path), str(path)]
            for secret in self._hidden_paths:
                if secret.is_relative_to(path.resolve()) and secret.exists():
                    args += ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
                    args.append(str(path / secret.relative_to(path.resolve())))
        args += [*mounts, "--remount-ro", "/", "--remount-ro", "/dev", "--chdir", "/player"]
        return [*args, "nice", "prlimit", *_RESOURCE_LIMITS]

    def _find_problem(self) -> str | None:
        if not self._bwrap_path:
            return "bubblewrap (bwrap) is not installed, and players' rc files need its sandbox"
        binary, prefix = self.game.binary, self._build_bwrap_command("--dir", "/player")
        command = [*prefix, "test", "-f", binary, "-a", "-x", binary]
        result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, check=False)
        if result.stderr:
            return f"bubblewrap fails here: {escape_text(os.fsdecode(result.stderr).strip(), 300)}"
        return f"{binary} is not an executable file within `folders`" if result.returncode else None
