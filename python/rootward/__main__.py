"""The command `rootward`, which is also `python -m rootward`."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line of this process, and returns the exit status."""
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["rootward", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
