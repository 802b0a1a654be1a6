"""The modules that docs/bots.md promises to students' bots in the exe."""

import re
import subprocess
import sys

from environment import ROOT

# Python treats a module that is None in `sys.modules` as missing.
_NAME_FIRST_MISSING = """\
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
try:
    for name in sys.argv[2].split():
        __import__(name)
except ModuleNotFoundError as error:
    print(error.name.partition(".")[0])
"""


def promised() -> list[str]:
    """List the modules. The manual is their one list, so the exe cannot differ from it."""
    manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    [listed] = re.findall(r"standard modules:\s+`([^`]+)`", manual)
    # concurrent.futures imports its thread pool only on first use.
    return ["numpy", "__future__", "concurrent.futures.thread", *listed.split()]


def safe_to_exclude(unwanted: list[str]) -> list[str]:
    """Return those of some modules that the promised ones can do without on this Python.

    That changes between versions: since 3.14, for example, pdb needs asyncio.
    """
    arguments = [" ".join(unwanted), " ".join(promised())]
    command = [sys.executable, "-P", "-c", _NAME_FIRST_MISSING, *arguments]
    missing = subprocess.check_output(command, encoding="utf-8").strip()
    if not missing:
        return unwanted
    if missing not in unwanted:
        sys.exit(f"Bots are promised a module that needs {missing}, and this Python lacks it.")
    return safe_to_exclude([name for name in unwanted if name != missing])
