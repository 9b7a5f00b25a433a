"""A seeded visitor who follows a page's links and sends its forms, sometimes stale, twice or mangled."""

import random
import re
import time
from collections import Counter
from contextlib import closing
from html.parser import HTMLParser
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from support.ssh import HOST
from support.web import words_in

from .lines_monkey import RUBBISH

PAGES = {
    "menu": "Menu · ", "lobby": "<title>Shared tables", "account": "<title>Account",
    "new game": "<title>New game", "open seats": 'id="gathering"', "caboose": 'id="panel-track"',
    "caboodle": 'id="panel-dice"', "rails": 'id="panel-map"', "hints": "★",
    "result": 'id="result"', "log": "<title>Log", "rules": "<title>Rules", "welcome": 'name="pass"',
    "question": '<a class="button first" href="?">', "problem": '<p id="problem" >',
}  # fmt: skip
TYPED = ["ann", "ben", "dee", "Hello", *RUBBISH]  # into a text field
WRONG = [*RUBBISH, "", "x" * 9000]


class Action(NamedTuple):
    """A link or a button. Each field has a name, and the values that it may have. None leaves it out."""

    method: str
    path: str
    fields: list


class Page(HTMLParser):
    """What can be done on a page. Links that lead off the site are left out."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.links, self._buttons, self._fields, self._form = address, [], [], {}, None
        self.calls = []  # the links to tables that wait
        self.feed(html)
        self.buttons = [
            Action("POST", address, self._fields.get(form, []) + own) for form, own in self._buttons
        ]

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        form, name, value = has.get("form", self._form), has.get("name"), has.get("value") or ""
        if tag == "a" and re.match(r"\?|/(?!/)", has["href"]):
            link = urlsplit(has["href"])
            fields = [(key, [each]) for key, each in parse_qsl(link.query)]
            self.links.append(Action("GET", link.path or urlsplit(self.address).path, fields))
            if "urgent" in has.get("class", ""):
                self.calls.append(self.links[-1])
        elif tag == "form":
            self._form = has.get("id", self.getpos())
        elif tag == "button":
            self._buttons.append((form, [(name, [value])] if name else []))
        elif tag in ("input", "select"):
            values = {"hidden": [value], "checkbox": [value, None]}.get(has.get("type"), TYPED)
            self._fields.setdefault(form, []).append((name, [] if tag == "select" else values))
        elif tag == "option" and (options := self._fields[form][-1][1]) is not TYPED:
            options.append(has.get("value"))  # with none, the form's own choice stands


class Browser:
    """It keeps one cookie, follows redirects, and holds each page's stream open, as the script does."""

    def __init__(self, port, cookie):
        self.port, self.cookie, self._stream = port, f"tabletui-{port}={cookie}", None

    def open(self, address, form=None):
        with closing(self._ask("GET" if form is None else "POST", address, form)) as connection:
            answer = connection.getresponse()
            self.address, self.status, self.html = address, answer.status, answer.read().decode()
        self.cookie = answer.getheader("Set-Cookie", self.cookie).partition(";")[0]
        if self.status == 303:
            return self.open(answer.getheader("Location"))
        assert self.status < 500 and words_in(self.html), f"{self.status} for {address}, {form}:\n{self.html}"
        self.close()
        if events := re.search('data-events="([^"]*)"', self.html):
            self._stream = self._ask("GET", events[1])
        return self.html

    def close(self):
        if self._stream:
            self._stream.close()

    def _ask(self, method, address, form=None):
        connection = HTTPConnection(HOST, self.port, timeout=30)
        connection.request(method, address, form and urlencode(form), {"Cookie": self.cookie})
        return connection


def browse(browser, first, seed, inputs):
    """Fail on a 5xx, a hang or a blank page. Return how often each page and each status was seen."""
    dice, seen = random.Random(seed), Counter()
    with closing(browser):
        pages = [Page(first, browser.open(first))]
        for _ in range(inputs):
            page = dice.choice(pages[-20:]) if dice.random() < 0.08 else pages[-1]
            method, path, fields = _random_action(dice, page)
            form = [(name, value) for name, values in fields if (value := dice.choice(values)) is not None]
            if form and dice.random() < 0.15:
                name, value = form.pop(dice.randrange(len(form)))
                form += [(name, dice.choice(["", value]) + dice.choice(WRONG))] * dice.choice([0, 1, 1, 1, 2])
            for _ in range(2 if dice.random() < 0.08 else 1):
                browser.open(*((path, form) if method == "POST" else (f"{path}?{urlencode(form)[:4000]}",)))
            pages.append(Page(browser.address, browser.html))
            seen.update([browser.status, *(name for name, mark in PAGES.items() if mark in browser.html)])
            time.sleep(dice.choice([0.03, 0.03, 0.2]))  # which keeps within the limit on requests
    return seen


def _random_action(dice, page):
    """Mostly a move or the item that leads to one, so that games go on. Failing that, a table that waits."""
    moves = [each for each in page.buttons if {"move", "pick"} & dict(each.fields).keys()]
    items = [each for each in page.links if each.fields]
    kinds = [moves, page.calls] * 8 + [items, page.buttons, page.links] * 2 + [[Action("GET", "/", [])]]
    return dice.choice(dice.choice([kind for kind in kinds if kind]))
