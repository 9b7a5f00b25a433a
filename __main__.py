"""Where the `tabletui` command starts."""

import gc
import os
import sys


def main() -> None:
    # Importing makes no garbage, and looking for some would slow the start.
    gc.disable()
    if sys.argv[1:] or "_TABLETUI_COMPLETE" in os.environ:  # the second is a shell, completing a word
        from .cli.main import main
    else:
        # With nothing to parse, the menu need not wait for click.
        from .cli.launch import open_menu as main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    main()
