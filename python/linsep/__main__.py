"""The command `verify`."""

import signal
import sys

from linsep import _native


def main() -> None:
    """Run the command on `sys.argv`, and exit with its status."""
    # Python would only notice Ctrl-C once the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["verify", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
