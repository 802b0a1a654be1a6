"""Start Grid Games, setting it up first if need be: `python scripts/run.py [arguments]`."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    environment.run("-P", "-m", "gridgames", *sys.argv[1:])
