import shutil
import subprocess
import sys
import tarfile
import zipfile

from tests.support.cases import ROOT, ServerTestCase


class PackagingTests(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.copy = self.directory / "copy"
        ignored_patterns = (
            ".*",
            "_trial*",
            "*.egg-info",
            "__pycache__",
            "dropin.cache",
            "node_modules",
        )
        shutil.copytree(ROOT, self.copy, ignore=shutil.ignore_patterns(*ignored_patterns))

    def build(self, *options):
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", self.directory]
        subprocess.run([*build, *options, self.copy], check=True, capture_output=True)

    def test_sdist_contains_tests_and_their_data_but_no_caches(self):
        directories = ("bin", "docs", "etc", "tests")
        source = {
            str(path.relative_to(self.copy))
            for directory in directories
            for path in (self.copy / directory).rglob("*")
            if path.is_file()
        }
        for cache_path in (
            "tests/bench/race/node_modules/a",
            "docs/__pycache__",
            "tests/.ruff_cache",
        ):
            (self.copy / cache_path).mkdir(parents=True)
            (self.copy / cache_path / "file").touch()
        self.build("--sdist")
        with tarfile.open(next(self.directory.glob("*.tar.gz"))) as sdist:
            shipped = {each.name.partition("/")[2] for each in sdist if each.isfile()}
        self.assertEqual({name for name in shipped if name.split("/")[0] in directories}, source)

    def test_wheel_from_sdist_contains_source_and_plugin(self):
        self.build()
        with zipfile.ZipFile(next(self.directory.glob("*.whl"))) as wheel:
            shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
        source = {
            str(path.relative_to(ROOT))
            for path in (ROOT / "gamesrv").rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }
        # An __init__.py beside the plugin would hide Twisted, or the plugin.
        self.assertEqual(shipped, source | {"twisted/plugins/gamesrv_plugin.py"})
