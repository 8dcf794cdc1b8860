"""Short seeded forms of bin/soak. They check behaviour, and never performance."""

import signal

from tests.soak import abuse, churn, disk, fuzz, kills, restart


class KillTests(kills.Kills):
    def test_sigkill_loses_no_acknowledged_move(self):
        self.run_with_signals([signal.SIGKILL] * 5)

    def test_sigterm_loses_no_acknowledged_move(self):
        self.run_with_signals([signal.SIGTERM] * 3)


class DiskTests(disk.Disk):
    def test_server_recovers_from_full_disk(self):
        self.check_full_disk()

    def test_server_recovers_from_failing_writes(self):
        self.check_failing_writes()

    def test_corrupt_database_stops_startup(self):
        self.check_corruption()


class AbuseTests(abuse.Abuse):
    def test_moves_succeed_under_all_abusive_behaviours(self):
        self.run_phases([abuse.BEHAVIOURS], connection_count=20, seconds=3)


class ChurnTests(churn.Churn):
    def test_churn_leaks_no_resources(self):
        self.run_churn(1000)


class RestartTests(restart.Restart):
    def test_restart_restores_all_matches(self):
        self.check_restart(running=200, finished=1000)


class FuzzTests(fuzz.Fuzz):
    def test_mutated_input_crashes_no_parser(self):
        self.fuzz_all(400)
