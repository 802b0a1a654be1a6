"""A screen for real windows: the desktop on Windows and macOS, and Xvfb on Linux."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

PACKAGES = ["xvfb", "xauth", "xdotool", "xclip", "x11-xkb-utils", "fonts-dejavu-core"]
PROGRAMS = ["Xvfb", "xdotool", "xclip", "setxkbmap"]


def require_xvfb() -> None:
    """On Linux, install Xvfb and its tools if we are root, and otherwise exit with the command."""
    if sys.platform != "linux" or all(map(shutil.which, PROGRAMS)):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *PACKAGES]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(f"Real windows need Xvfb and its tools. Install them:\n  sudo {' '.join(install)}")
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True, env=quiet)
    subprocess.run(install, check=True, env=quiet, stdout=subprocess.DEVNULL)


@contextmanager
def screen(*options: str) -> Iterator[None]:
    """On Linux, point DISPLAY at a new virtual screen for as long as the block runs."""
    if sys.platform != "linux":
        yield
        return
    require_xvfb()
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            yield
        finally:
            server.terminate()
