"""What a player calls the things that have no name printed on them."""

from ..components import Components
from ..state import View


def route_names(parts: Components, view: View) -> dict[int, str]:
    """A name for each of the seat's Routes, such as "1 VP Route" or "second 3 VP Route"."""
    worths = [parts.routes[index].vp for index in view.own_routes]
    names: dict[int, str] = {}
    for place, (index, vp) in enumerate(zip(view.own_routes, worths, strict=True)):
        names[index] = f"{vp} VP Route"
        if worths.count(vp) > 1:
            names[index] = f"{'second' if vp in worths[:place] else 'first'} {names[index]}"
    return names
