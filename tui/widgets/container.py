"""A widget that only arranges others."""

from textual import containers

from .panel import unscrolled_size


class Container(containers.Container):
    virtual_size = unscrolled_size()
