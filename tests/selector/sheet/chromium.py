"""Has Chromium judge `css scope` on sheets.jsonl, through the data folder's selector/confine-check."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SKIPPED = 77


def main() -> int:
    data = os.environ.get("ENCWORD_TEST_DATA")
    if not data or not shutil.which("chromium"):
        print("needs ENCWORD_TEST_DATA, and chromium on the PATH")
        return 1 if os.environ.get("CI") else SKIPPED
    cases = sorted(Path(__file__).parent.glob("*.jsonl"))
    judge = Path(data, "selector", "confine-check")
    return subprocess.run([sys.executable, judge, os.environ["ENC_WORD"], *cases], check=False).returncode


sys.exit(main())
