"""Uploads, images and /api, on a real server."""

import codecs
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

from PIL import Image
from twisted.trial.unittest import SynchronousTestCase

from tests.support.cases import SubprocessTestCase
from tests.tabletop.cases import TabletopFixture, WsEventClient
from tests.tabletop.dungeon import create_map_image, create_uvtt_file


class HttpTestCase(TabletopFixture, SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.start_server()

    def tearDown(self):
        self.assertNotIn("Traceback", self.read_log())

    def upload_file(self, body, query="", token=None):
        return self.send_http_request(f"/upload/{self.match}?{query}", body, token or self.gm.token)


class UploadTests(HttpTestCase):
    def setUp(self):
        super().setUp()
        self.open_table(with_map=False)

    def test_uvtt_upload_adds_walls_doors_and_lights_that_survive_kill(self):
        status, reply = self.upload_file(
            codecs.BOM_UTF8 + b"\r\n" + create_uvtt_file(), "name=H%C3%B6hle"
        )
        self.assertEqual((status, reply["walls"], reply["lights"]), (200, 3, 1))
        self.restart_server()
        view = self.get_view(self.resume_session(self.gm))
        self.assertEqual(
            [view["map"][k] for k in ("name", "width", "gridSize", "lineOfSight")],
            ["Höhle", 1000, 50, True],
        )
        self.assertEqual(
            [(w["type"], w["data"]) for w in view["walls"].values()][1:],
            [("normal", [500, 300, 500, 600]), ("door", [500, 200, 500, 300])],
        )
        (light,) = view["lights"].values()
        self.assertEqual([light[k] for k in ("x", "radiusMax", "color")], [200, 30, "#eccd8b"])
        self.assertEqual(
            Image.open(BytesIO(self.send_http_request(view["map"]["image"])[1])).size, (1000, 600)
        )

    def test_upload_accepts_maximum_wall_count_and_keeps_second_map_hidden(self):
        lines = [
            [{"x": n % 100 / 5, "y": n // 100 / 9}, {"x": n % 100 / 5 + 0.1, "y": n // 100 / 9}]
            for n in range(9999)
        ]
        self.assertEqual(
            self.upload_file(create_uvtt_file(line_of_sight=lines))[1]["walls"], 10_000
        )
        noise = BytesIO()
        Image.effect_noise((2000, 1500), 90).save(noise, "JPEG", comment="SECRET")
        second_map_id = self.upload_file(noise.getvalue(), token=self.create_key(self.gm))[1]["map"]
        view = self.get_view(self.gm)
        self.assertEqual((len(view["walls"]), self.get_view(self.ann)["maps"]), (10_000, {}))
        served_image = self.send_http_request(view["maps"][second_map_id]["image"])[1]
        self.assertEqual(
            (Image.open(BytesIO(served_image)).convert("L").size, b"SECRET" in served_image),
            ((2000, 1500), False),
        )

    def test_invalid_file_error_names_cause_and_changes_nothing(self):
        initial_state, huge_file = self.gm.expect_ok(f"{self.match} game.state"), BytesIO()
        Image.new("1", (9000, 9000)).save(huge_file, "PNG")
        for body, expected_cause in [
            (b"", "empty"),
            (b"<svg/>", "PNG"),
            (create_map_image()[:900], "damaged"),
            (huge_file.getvalue(), "9,000 by 9,000"),
            (create_uvtt_file()[:-40], "truncated"),
            (create_uvtt_file().decode().encode("utf-16"), "UTF-16"),
            (create_uvtt_file(resolution={}), "pixels_per_grid"),
            (create_uvtt_file(image="A"), "base64"),
            (create_uvtt_file(portals=[{"bounds": [{"x": 1, "y": "2"}]}]), "portals[0].bounds"),
            (create_uvtt_file(line_of_sight=[[{"x": 1, "y": 1}] * 10_002]), "10,002 wall segments"),
            (
                create_uvtt_file(
                    resolution={"pixels_per_grid": 900},
                    lights=[{"position": {"x": 9000, "y": 0}, "range": 1}],
                ),
                "million pixels",
            ),
        ]:
            status, reply = self.upload_file(body)
            self.assertEqual(status, 400)
            self.assertIn(expected_cause, reply["message"])
        self.assertEqual(
            self.gm.expect_ok(f"{self.match} game.state")["view"], initial_state["view"]
        )
        self.assertEqual(list(self.data.glob("images/*/*")), [])

    def test_permission_and_size_are_checked_before_body_is_sent(self):
        tokens = [
            self.ann.token,
            self.create_key(self.ann),
            self.create_key(self.gm, display=True),
            "",
        ]
        for token, length, status in [
            *((t, 10**6, 403) for t in tokens),
            (self.gm.token, 10**9, 413),
        ]:
            with socket.create_connection(self.get_address("ws"), 10) as connection:
                headers = f"POST /upload/m1 HTTP/1.1\r\nAuthorization: Bearer {token}"
                headers += f"\r\nExpect: 100-continue\r\nContent-Length: {length}"
                connection.sendall(f"{headers}\r\n\r\n".encode())
                self.assertEqual(int(connection.recv(1000).split()[1]), status)

    def test_request_with_complete_body_is_authorized_before_it_is_processed(self):
        for token, expected_status in [(self.ann.token, 403), (self.gm.token, 200)]:
            with socket.create_connection(self.get_address("ws"), 60) as connection:
                body = create_map_image(size=(50, 50))
                headers = f"POST /upload/m1 HTTP/1.1\r\nAuthorization: Bearer {token}"
                headers += f"\r\nContent-Length: {len(body)}\r\n\r\n"
                connection.sendall(headers.encode() + body)
                self.assertEqual(int(connection.recv(1000).split()[1]), expected_status)
        view = self.get_view(self.gm)
        self.assertEqual(len(view["maps"]), 1)
        image = self.send_http_request(f"/t/{self.create_key(self.ann)}{view['map']['image']}")[1]
        self.assertEqual(Image.open(BytesIO(image)).size, (50, 50))

    def test_100_continue_is_sent_only_if_http_1_1_client_expects_it(self):
        body = create_map_image(size=(50, 50))
        for version, expectation, expected_status in [
            ("1.1", "100-Continue", 100),
            ("1.1", "other", 200),
            ("1.0", "100-continue", 200),
        ]:
            with socket.create_connection(self.get_address("ws"), 60) as connection:
                headers = f"POST /upload/m1 HTTP/{version}\r\nAuthorization: Bearer {self.gm.token}"
                headers += f"\r\nExpect: {expectation}\r\nContent-Length: {len(body)}\r\n\r\n"
                connection.sendall(headers.encode() + body)
                connection.shutdown(socket.SHUT_WR)
                response = connection.makefile("rb").read()
                self.assertEqual(int(response.split()[1]), expected_status)

    def test_aborted_upload_releases_its_slot(self):
        with socket.create_connection(self.get_address("ws"), 10) as connection:
            headers = f"POST /upload/m1 HTTP/1.1\r\nAuthorization: Bearer {self.gm.token}"
            connection.sendall(
                f"{headers}\r\nExpect: 100-continue\r\nContent-Length: 999999\r\n\r\n".encode()
            )
            self.assertEqual(int(connection.recv(1000).split()[1]), 100)
            self.assertEqual(self.upload_file(create_map_image())[0], 429)
        self.gm.expect_ok("session.who")
        image = self.upload_file(create_map_image("GIF"), "kind=token")[1]["image"]
        self.assertEqual(Image.open(BytesIO(self.send_http_request(image)[1])).size, (512, 307))


class ApiTests(HttpTestCase):
    def send_request(self, method, path):
        with closing(HTTPConnection(*self.get_address("ws"), timeout=10)) as connection:
            connection.request(method, path)
            return connection.getresponse()

    def test_session_api_allows_cross_origin_sign_in(self):
        self.open_table()
        api = f"/t/{self.create_key(self.ann)}/api"
        self.assertEqual(self.send_http_request(f"{api}/server")[1]["auth"], {"guest": "open"})
        preflight = self.send_request("OPTIONS", f"{api}/session")
        self.assertEqual(
            [preflight.headers[f"Access-Control-Allow-{name}"] for name in ("Origin", "Headers")],
            ["*", "Authorization, Content-Type"],
        )
        session = self.send_http_request(f"{api}/session", b'{"code":"1"}')[1]
        self.assertEqual((session["role"], session["accessToken"]), ("player", "gamesrv"))
        for method, path, expected_status in [
            ("DELETE", f"{api}/session", 200),
            ("POST", f"{api}/tokens", 405),
            ("POST", "/t/1-unknown/api/session", 404),
            ("GET", f"/t/{self.create_key(self.gm, display=True)}/api/server", 404),
        ]:
            self.assertEqual(self.send_request(method, path).status, expected_status, path)

    def test_client_that_half_closes_receives_every_response(self):
        self.open_table()
        request = f"GET /t/{self.create_key(self.ann)}/api HTTP/1.1\r\nHost: localhost\r\n\r\n"
        with socket.create_connection(self.get_address("ws"), 10) as connection:
            connection.sendall(2 * request.encode())
            connection.shutdown(socket.SHUT_WR)
            self.assertEqual(connection.makefile("rb").read().count(b"HTTP/1.1 200 OK"), 2)

    def test_api_serves_view_of_key_and_does_not_log_key(self):
        self.open_table()
        self.put_items("maps", {"id": "cave", "fogOfWar": True, "fogExploration": True})
        token = self.create_key(self.ann)
        status, snapshot = self.send_http_request(f"/t/{token}/api")
        self.assertEqual([each["id"] for each in snapshot["map"]["tokens"]], ["ann", "bob"])
        self.assertEqual(snapshot["map"]["tokens"][0]["vision"]["sight"]["key"], "vision-ann")
        self.assertNotIn("SECRET", str(snapshot))
        self.assertTrue(
            self.send_http_request(f"/t/{token}{snapshot['map']['fog']}")[1].startswith(b"\x89PNG")
        )
        self.assertEqual(self.send_http_request(f"/t/{token}/api/tokens/bob")[1]["name"], "Bob")
        self.assertEqual(
            WsEventClient(self.open_transport("ws"), token).expect_event("app")["build"], 1
        )
        for path in (
            f"/t/{token}/api/tokens/orc",
            f"/t/{token}x/api",
            f"/t/{token}x/ws",
            f"/t/{token}/img/../gamesrv.sqlite3",
            "/t",
            "/img/%ff",
        ):
            self.assertEqual(self.send_http_request(path)[0], 404, path)
        self.assertEqual(
            self.send_http_request(f"/t/{self.create_key(self.gm)}/api/tokens/orc")[0], status
        )
        self.assertNotIn(token, self.read_log())


class MissingExtraTests(SynchronousTestCase):
    def test_service_can_be_imported_without_tabletop_extra(self):
        script = "import sys; sys.modules.update(numpy=None, shapely=None, PIL=None)\n"
        script += "import gamesrv.service.service"
        process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        self.assertEqual(process.returncode, 0, process.stderr)
