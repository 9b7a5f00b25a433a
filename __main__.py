"""Where the `tabletui` command starts."""

import gc


def main() -> None:
    # Importing makes no garbage, and looking for some would slow the start.
    gc.disable()
    from .cli.main import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    main()
