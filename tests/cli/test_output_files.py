"""The output files of gamesrv admin, after errors and concurrent deletions."""

import tarfile
from io import BytesIO
from pathlib import Path

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.cli.admin.backup import add_tree
from gamesrv.cli.admin.output import open_output
from gamesrv.cli.errors import ServerUnreachableError


class OutputFileTests(SynchronousTestCase):
    def setUp(self):
        self.directory = Path(self.mktemp())
        self.directory.mkdir()

    def test_output_file_is_replaced_only_on_success(self):
        (path := self.directory / "games.csv").write_text("old")
        path.chmod(0o640)
        with (
            self.assertRaises(ServerUnreachableError),
            open_output(path, is_csv=False, may_replace=True) as file,
        ):
            file.write("half")
            raise ServerUnreachableError("lost the server")
        self.assertEqual(path.read_text(), "old")
        with open_output(path, is_csv=False, may_replace=True) as file:
            file.write("new")
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o777), ("new", 0o640))
        self.assertEqual(list(self.directory.iterdir()), [path])

    def test_backup_skips_deleted_file_and_does_not_follow_nested_symlink(self):
        for name in "abc":
            (self.directory / name).write_text(name)
        (self.directory / "link").symlink_to(".")
        deleted_path = self.directory / "b"

        class DeletingTarFile(tarfile.TarFile):
            def addfile(self, member, file=None):
                super().addfile(member, file)
                if member.name == "maps/a":
                    deleted_path.unlink()

        with DeletingTarFile(fileobj=BytesIO(), mode="w") as tar:
            add_tree(tar, self.directory, "maps")
            self.assertEqual(tar.getnames(), ["maps", "maps/a", "maps/c", "maps/link"])
