"""Quotas for images, and when images are deleted."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.web.test.requesthelper import DummyRequest

from gamesrv.adapters.maps.cleanup import GRACE_SECONDS
from gamesrv.adapters.maps.image_store import ImageStore
from gamesrv.adapters.maps.limits import MAX_STORED_BYTES
from gamesrv.adapters.maps.uploads import UploadResource
from gamesrv.core.lobby.suspended_matches import SuspendedMatches
from gamesrv.games.tabletop import Tabletop
from gamesrv.settings import MEBIBYTE
from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture

SCHOOL_HOST, HOME_HOST = "203.0.113.7", "198.51.100.1"


async def write_sparse_image(uploads, kind, source, target):
    """Replaces the importer's subprocess. The upload's body is the size to store."""
    size, path = int(Path(source).read_bytes()), Path(f"{target}.jpg")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.truncate(path, size)
    return {"suffix": ".jpg", "size": size, "map": {}, "walls": [], "lights": []}


class StorageTestCase(TabletopFixture, FakeClockTestCase):
    settings = {"ping_interval": 10**9}

    def setUp(self):
        self.patch(UploadResource, "_run_importer", write_sparse_image)
        super().setUp()

    def start_server(self, **changes):
        super().start_server(data=str(self.data), **changes)
        self.uploads = UploadResource(self.factory, ImageStore(self.factory.settings, self.clock))

    def create_table(self, client):
        match = self.create_room("tabletop", client)
        client.expect_ok(f"{match} lobby.start")
        return SimpleNamespace(match=match, token=client.token)

    def start_upload(self, table, size=MAX_STORED_BYTES, host=SCHOOL_HOST, kind="token"):
        request = DummyRequest([table.match.encode()])
        request.client = (IPv6Address if ":" in host else IPv4Address)("TCP", host, 1)
        request.channel = SimpleNamespace(timeoutConnection=None)
        request.args = {b"kind": [kind.encode()]}
        request.requestHeaders.addRawHeader("Authorization", f"Bearer {table.token}")
        pending_file = Deferred.fromCoroutine(
            self.uploads.open_upload_file(request, table.match, 10)
        )
        while not pending_file.called:
            self.run_one_iteration()
        request.content = self.successResultOf(pending_file)
        self.addCleanup(request.content.close)
        request.content.write(b"%d" % size)
        self.uploads.render_POST(request)
        return request

    def upload_image(self, table, *arguments, **options):
        """Return the HTTP status."""
        request = self.start_upload(table, *arguments, **options)
        self.advance_clock(0)
        self.reply = json.loads(b"".join(request.written))
        return request.responseCode or 200

    def count_images(self):
        return len(list(self.data.glob("images/*/*.jpg")))


class QuotaTests(StorageTestCase):
    # A player may store 32 MiB, and an address 256 MiB.
    settings = StorageTestCase.settings | {"max_data_bytes": 2048 * MEBIBYTE}

    def fill_address_quota(self, hosts):
        for index in range(16):
            table = self.create_table(self.create_guest(f"guest{index}"))
            self.assertEqual(self.upload_image(table, host=hosts[index % len(hosts)]), 200)
        return self.create_table(self.create_guest("last"))

    def test_player_quota_spans_tables_addresses_and_restarts(self):
        gm = self.create_account("gm")
        tables = [self.create_table(gm) for _ in range(3)]
        self.assertEqual(self.upload_image(tables[0]), 200)
        self.assertEqual(self.upload_image(tables[1], 15 * MEBIBYTE), 200)
        self.start_server(per_address=0)
        self.assertEqual(self.upload_image(tables[2], 2 * MEBIBYTE, HOME_HOST), 429)
        self.assertEqual(len(list(self.data.glob("images/*/*"))), 4)
        self.assertEqual(self.upload_image(tables[2], MEBIBYTE, HOME_HOST), 200)
        self.assertEqual(self.upload_image(self.create_table(self.create_guest("other"))), 200)

    def test_address_quota_survives_restart_and_is_disabled_by_per_address_0(self):
        table = self.fill_address_quota(["2001:db8::1", "2001:db8::2"])
        self.start_server()
        self.assertEqual(self.upload_image(table, 1, "2001:db8::3"), 429)
        self.assertEqual(self.upload_image(table, 1, "2001:db8:0:1::3"), 200)
        self.start_server(per_address=0)
        self.assertEqual(self.upload_image(table, 1, "2001:db8::3"), 200)

    def test_concurrent_uploads_cannot_exceed_quota(self):
        gm = self.create_account("gm")
        tables = [self.create_table(gm) for _ in range(4)]
        requests = [self.start_upload(table) for table in tables]
        self.advance_clock(0)
        self.assertEqual(
            [request.responseCode or 200 for request in requests], [200, 200, 429, 429]
        )

    def test_removing_map_at_another_table_frees_quota(self):
        gm = self.create_account("gm")
        first, second = self.create_table(gm), self.create_table(gm)
        self.upload_image(first, kind="map")
        self.upload_image(first, kind="map")
        map_id = self.reply["map"]
        self.advance_clock(GRACE_SECONDS + 1)
        self.assertEqual(self.upload_image(second), 429)
        gm.expect_ok(f"{first.match} game.action", type="remove", kind="maps", ids=[map_id])
        self.assertEqual(self.upload_image(second), 200)
        self.assertEqual(self.count_images(), 2)

    def test_total_quota_charges_minimum_of_64_kib_per_image(self):
        self.start_server(max_data_bytes=256 * 1024)
        table = self.create_table(self.create_guest("gm"))
        self.assertEqual([self.upload_image(table, 1) for _ in range(5)], [200] * 4 + [429])


class DefaultQuotaTests(StorageTestCase):
    def test_100_players_at_one_address_can_each_store_maximum_size_image(self):
        tables = [self.create_table(self.create_guest(f"student{index}")) for index in range(100)]
        self.assertEqual({self.upload_image(table) for table in tables}, {200})

    def test_image_without_owner_file_is_served_and_charged_to_table(self):
        self.open_table()
        url = f"/img/1/{'a' * 32}.png"
        (path := self.data / "images" / url.removeprefix("/img/")).parent.mkdir(parents=True)
        path.touch()
        os.truncate(path, 250 * MEBIBYTE)
        self.put_items("maps", {"id": "cave", "image": url})
        self.advance_clock(GRACE_SECONDS + 1)
        table = SimpleNamespace(match=self.match, token=self.gm.token)
        self.assertEqual([self.upload_image(table, n * MEBIBYTE) for n in (7, 6)], [429, 200])
        os.truncate(path, 3)
        request = DummyRequest(url.encode().split(b"/")[2:])
        request.channel = SimpleNamespace(timeoutConnection=None)
        ImageStore(self.factory.settings, self.clock).render_GET(request)
        self.assertEqual(request.written, [bytes(3)])


class CleanupTests(StorageTestCase):
    def setUp(self):
        super().setUp()
        self.gm = self.create_account("gm")
        self.table, self.other_table = self.create_table(self.gm), self.create_table(self.gm)
        self.match = self.table.match

    def upload_unused_image(self):
        self.upload_image(self.table, 1)
        return self.data / "images" / self.reply["image"].removeprefix("/img/")

    def test_unused_image_is_retained_for_grace_period_regardless_of_mtime(self):
        self.advance_clock(GRACE_SECONDS + 1)
        os.utime(path := self.upload_unused_image(), (0, 0))
        self.advance_clock(GRACE_SECONDS - 1)
        self.upload_image(self.table, 1)
        self.assertTrue(path.exists())
        os.utime(path, (2**32, 2**32))
        self.advance_clock(2)
        self.upload_image(self.table, 1)
        self.assertFalse(path.exists())

    def test_restart_resets_grace_period(self):
        os.utime(path := self.upload_unused_image(), (0, 0))
        self.start_server()
        self.upload_image(self.table, 1)
        self.assertTrue(path.exists())

    def test_image_referenced_during_cleanup_is_retained(self):
        path = self.upload_unused_image()
        url = self.reply["image"]
        self.advance_clock(GRACE_SECONDS + 1)
        pending_jobs = self.defer_thread_work()
        request = self.start_upload(self.table, 1)
        self.advance_clock(0)
        run_command = self.factory.run_command

        async def reference_image_after_first_query(*arguments, **data):
            reply = await run_command(*arguments, **data)
            if reply.get("stems") == []:
                room = self.room_registry.by_id[self.match]
                room.match.apply_action(
                    room.host.seat,
                    "set_screen",
                    {"screen": {"overlayImage": url}},
                    None,
                    publish_to_actor=False,
                )
            return reply

        self.patch(self.factory, "run_command", reference_image_after_first_query)
        self.run_thread_jobs(pending_jobs)
        self.assertEqual((request.finished, path.exists()), (1, True))

    def run_thread_jobs(self, jobs):
        while jobs:
            jobs.pop()()
            self.advance_clock(0)

    def test_cleanup_deletes_images_of_closed_table_but_not_foreign_files(self):
        path = self.upload_unused_image()
        (foreign_file := self.data / "images/lost+found/file").parent.mkdir()
        foreign_file.touch()
        self.run_action(self.gm, "close")
        self.advance_clock(GRACE_SECONDS + 1)
        self.assertEqual(self.upload_image(self.other_table, 1), 200)
        self.assertEqual((path.parent.exists(), foreign_file.exists()), (False, True))

    def test_images_of_suspended_table_are_retained(self):
        path = self.upload_unused_image()
        self.run_action(self.gm, "pause")
        patch = self.patch(Tabletop, "pause", None)
        self.start_server()
        patch.restore()
        self.assertEqual(set(self.get_service(SuspendedMatches).by_id), {self.match})
        self.resume_session(self.gm)
        self.advance_clock(GRACE_SECONDS + 1)
        self.assertEqual(self.upload_image(self.other_table, 1), 200)
        self.assertTrue(path.exists())

    def test_image_is_retained_if_map_removal_fails_to_commit(self):
        self.upload_image(self.table, 1, kind="map")
        self.advance_clock(GRACE_SECONDS + 1)
        pending_jobs = self.defer_thread_work()
        request = self.start_upload(self.table, 1)
        self.advance_clock(0)
        run_command = self.factory.run_command

        def remove_map_before_query(address, name, *arguments, **data):
            if name == "tabletop.find_images":
                room = self.room_registry.by_id[self.match]
                room.match.apply_action(
                    room.host.seat,
                    "remove",
                    {"kind": "maps", "ids": [self.reply["map"]]},
                    None,
                    publish_to_actor=False,
                )
                self.store.save_finished(99, object())
            return run_command(address, name, *arguments, **data)

        self.patch(self.factory, "run_command", remove_map_before_query)
        self.run_thread_jobs(pending_jobs)
        self.flushLoggedErrors()
        self.assertEqual((request.responseCode, self.count_images()), (503, 1))
