"""A widget that only arranges others. It never scrolls, which saves a second layout."""

from textual import containers

from .panel import unscrolled_size


class Container(containers.Container):
    virtual_size = unscrolled_size()
