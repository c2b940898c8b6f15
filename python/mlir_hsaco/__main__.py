"""The `mlir-hsaco` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Runs the command line, and returns the exit status."""
    # Python's own handler would only take a note, until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
