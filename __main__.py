"""Where the `tabletui` command starts."""

import gc
import os
import sys
from importlib import import_module


def main() -> None:
    # Importing makes no garbage, and looking for some would slow the start.
    gc.disable()
    if sys.argv[1:] or "_TABLETUI_COMPLETE" in os.environ:  # the second is a shell, completing a word
        from .cli.main import main
    else:
        _import_asyncio_without_tls()
        # With nothing to parse, the menu need not wait for click.
        from .cli.launch import open_menu as main

    gc.freeze()
    gc.enable()
    main()


def _import_asyncio_without_tls() -> None:
    """Play at home opens no connection, and asyncio does without `ssl` if that cannot be imported."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # pyright: ignore[reportArgumentType]
        import_module("asyncio")
        del sys.modules["ssl"]


if __name__ == "__main__":
    main()
