"""The shape of `tui/` that import-linter cannot hold."""

import ast
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import textual

from tabletui import tui

ROOT = Path(tui.__file__).parent
MODULES = [
    import_module(each.name)
    for each in pkgutil.walk_packages([str(ROOT)], "tabletui.tui.")
    if "preload" not in each.name
]
CLASSES = {each for module in MODULES for each in vars(module).values() if isinstance(each, type)}
OURS = {each for each in CLASSES if each.__module__.startswith("tabletui.")}


def nodes(*kinds):
    for file in ROOT.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, kinds):
                yield file.relative_to(ROOT), node


def test_no_class_of_ours_is_more_than_three_deep():
    assert [each for each in OURS if len(OURS.intersection(each.__mro__)) > 3] == []


def test_only_what_opens_screens_and_boards_imports_inside_functions():
    lazy = {
        file.as_posix()
        for file, function in nodes(ast.FunctionDef, ast.AsyncFunctionDef)
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    needs_the_extra = {"widgets/pictures/qr_code.py"}
    assert lazy - needs_the_extra == {"app.py", "navigation.py", "games/looks.py"}


def test_only_the_app_opens_screens():
    opening = ("push_screen", "pop_screen", "switch_screen")
    assert {str(file) for file, node in nodes(ast.Attribute) if node.attr in opening} == {"navigation.py"}


def test_no_screen_reaches_the_store_through_its_client_or_its_table():
    assert [str(file) for file, node in nodes(ast.Attribute) if node.attr in ("store", "database")] == []


def test_textuals_private_names_are_used_only_in_terminal():
    """That includes hiding one by accident, with an attribute of our own."""
    core = ("app", "screen", "widget", "dom", "message_pump")
    source = "".join((Path(textual.__file__).parent / f"{name}.py").read_text("utf-8") for name in core)
    private = set(re.findall(r"(?:self\.|def )(_[a-z]\w+)", source))
    widgets = {each.__name__ for each in OURS if issubclass(each, textual.dom.DOMNode)}
    used = [
        (file, name)
        for file, definition in nodes(ast.ClassDef)
        if definition.name in widgets
        for node in ast.walk(definition)
        if (name := getattr(node, "attr", None) or getattr(node, "name", None)) in private
    ]
    used += [(file, node.module) for file, node in nodes(ast.ImportFrom) if "textual._" in str(node.module)]
    assert [(file, name) for file, name in used if file.parts[0] != "terminal"] == []
    assert used
