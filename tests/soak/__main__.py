"""Run the scenarios at full length. Unlike in the tests, a missed performance target fails."""

import sys
import traceback

from tests.soak import abuse, churn, disk, fuzz, kills, restart

SCENARIOS = {
    "kills": kills.Kills,
    "disk": disk.Disk,
    "abuse": abuse.Abuse,
    "churn": churn.Churn,
    "restart": restart.Restart,
    "fuzz": fuzz.Fuzz,
}


def run_scenario(name):
    """Return whether the scenario passed and met its targets."""
    print(f"{name}:", flush=True)
    scenario = SCENARIOS[name]("run_full_length")
    scenario.is_full_length = True
    try:
        scenario.debug()
    except Exception:
        traceback.print_exc()
        if hasattr(scenario, "log_file"):
            print(f"The server's log ends:\n{scenario.read_log()[-3000:]}")
        scenario.doCleanups()
        return False
    return not scenario.has_missed_target


if unknown := set(sys.argv[1:]) - set(SCENARIOS):
    sys.exit(f"Unknown scenario {min(unknown)}. Choose from: {', '.join(SCENARIOS)}")
failed = [name for name in sys.argv[1:] or SCENARIOS if not run_scenario(name)]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
