"""The base class of the soak scenarios."""

import re
from pathlib import Path


class Scenario:
    is_full_length = False
    has_missed_target = False

    def report(self, text, is_on_target=True):
        self.has_missed_target |= not is_on_target
        if self.is_full_length:
            print(f"  {text}{'' if is_on_target else '  MISSED'}", flush=True)

    def get_memory_megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) // 1024
