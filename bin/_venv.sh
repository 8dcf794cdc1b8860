# Sourced by the other scripts. Sets $root and $venv, and defines `prepare`.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=${GAMESRV_VENV:-$root/.venv}

# prepare STAMP [EXTRAS]: make the virtualenv and install gamesrv, unless that is up to date.
prepare() {
    if [ ! -x "$venv/bin/pip" ]; then
        python=${PYTHON:-python3}
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 14))' || {
            echo "gamesrv needs Python 3.14 or later. Name one with PYTHON=python3.14" >&2
            exit 1
        }
        "$python" -m venv "$venv"
    fi
    wanted="$root $(cat "$root/setup.cfg" "$root/pyproject.toml" | cksum)"
    if [ "$(cat "$venv/$1" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing gamesrv into $venv ..." >&2
        "$venv/bin/pip" install --quiet --disable-pip-version-check --editable "$root${2:-}"
        echo "$wanted" >"$venv/$1"
    fi
}
