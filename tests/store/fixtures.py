"""The file format of a release's fixture, and the requests that its generator and tests share."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

DATABASE_FILENAME = "gamesrv.sqlite3"


def run_sql(data_directory, statement, *values):
    with closing(sqlite3.connect(data_directory / DATABASE_FILENAME)) as db, db:
        return db.execute(statement, values).fetchall()


def dump_fixture(data_directory, manifest, parent_directory):
    """Write the fixture to formatN in `parent_directory`, and return that path."""
    with closing(sqlite3.connect(data_directory / DATABASE_FILENAME)) as database:
        pragmas = {
            name: database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version")
        }
        statements = [f"PRAGMA {name} = {value};" for name, value in pragmas.items()]
        statements += [re.sub(r"X'(\w*)'", _format_blob, line) for line in database.iterdump()]
    output_directory = parent_directory / f"format{pragmas['user_version']}"
    # Raises if it exists: the fixture of a released format must not change by accident.
    output_directory.mkdir(parents=True)
    (output_directory / "database.sql").write_text("\n".join(statements) + "\n", "utf-8")
    (output_directory / "manifest.json").write_text(_format_manifest(manifest), "utf-8")
    shutil.copytree(data_directory / "images", output_directory / "images")
    return output_directory


def restore_fixture(fixture_directory, data_directory):
    """Create `data_directory` from the fixture, and return the fixture's manifest."""
    data_directory.mkdir(mode=0o700)
    with closing(sqlite3.connect(data_directory / DATABASE_FILENAME)) as database:
        database.executescript((fixture_directory / "database.sql").read_text("utf-8"))
    shutil.copytree(fixture_directory / "images", data_directory / "images")
    return json.loads((fixture_directory / "manifest.json").read_text("utf-8"))


def resume_sessions(connect, session_tokens):
    """Return a connected client for each name in `session_tokens`."""
    clients = {name: connect() for name in session_tokens}
    for name, client in clients.items():
        assert (
            client.expect_ok("session.resume", session_token=session_tokens[name])["player"] == name
        )
    return clients


def request_all_pages(client, command, data):
    """Return the response with its lists concatenated, since page sizes may change."""
    response = client.expect_ok(command, **data)
    assert not response.get("paged"), f"the view in the response to {command} is paged"
    while cursor := response.pop("next", None):
        page = client.expect_ok(command, **data, cursor=cursor)
        response |= {
            key: response[key] + value if isinstance(value, list) else value
            for key, value in page.items()
        }
    return response


def play_first_legal_move(clients, match):
    """Move for the current player, and return whether the match is still running."""
    state = next(iter(clients.values())).expect_ok(f"{match} game.state")
    client = clients[state["turn"][0]]
    return bool(client.move(match, client.expect_ok(f"{match} game.state")["legal"][0])["turn"])


def get_running_matches(client, competition):
    results = client.expect_ok("lobby.results", competition=competition)["results"]
    return [result["match"] for result in results if result["reason"] is None]


def _format_blob(regex_match):
    """Text is half the size of hexadecimal, and readable."""
    try:
        text = bytes.fromhex(regex_match[1]).decode()
    except UnicodeDecodeError:
        return regex_match[0]
    if not text.replace("\n", "").isprintable():
        return regex_match[0]
    return "CAST('{}' AS BLOB)".format(text.replace("'", "''"))


def _format_manifest(manifest):
    """One recorded response to a line, since indenting them would triple the size."""
    header = json.dumps(manifest | {"responses": None}, indent=1)
    lines = ",\n".join(json.dumps(item, separators=(",", ":")) for item in manifest["responses"])
    return header.replace('"responses": null', f'"responses": [\n{lines}\n]') + "\n"
