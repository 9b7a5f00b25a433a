"""One `--notify` URL. It holds secrets, so neither it nor what Apprise says of it is ever shown or logged."""

import asyncio
import re
from concurrent.futures import Future
from hashlib import sha256
from threading import Thread
from typing import Any

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat

from ...core.game import BadInput
from ...play.link import TOPIC, NoticeService

# Apprise gives up after 4 seconds. A slow service may deliver all the same, and would then deliver twice.
ANSWER_SECONDS = 30
SAMPLE_TOPIC = "sampletopic23456"
# No logo, which a phone would fetch from a third party. No threads of Apprise's, which would delay an exit.
ASSET = AppriseAsset(
    app_id="tabletui",
    app_desc="tabletui",
    app_url="",
    image_url_mask="",
    image_url_logo="",
    image_path_mask=False,
    async_mode=False,
    service_timeout=0,
)


class Service:
    def __init__(self, url: str, number: int) -> None:
        """`number` is its place among the flags. `BadInput` if it cannot be used."""
        self._url = url
        self.is_a_channel = TOPIC not in url
        self.id = sha256(url.encode(errors="replace")).hexdigest()[:8]
        which = f"--notify: URL {number}"
        if re.search(r"\{\w*\}", url.replace(TOPIC, "")):
            raise BadInput(f"{which} has a word in braces, and only {TOPIC} is filled in")
        if (sample := _plugin(url.replace(TOPIC, SAMPLE_TOPIC))) is None:
            raise BadInput(f"{which} is not one that Apprise can use; try ntfys://ntfy.example.org/{TOPIC}")
        self._sample = sample
        name = str(sample.service_name)
        self.label = f"URL {number} ({name})"
        self.for_players = NoticeService(name, "" if self.is_a_channel else _address(sample, which))

    async def send(self, text: str, topic: str) -> bool:
        """Say whether the service took it. This uses a thread that cannot keep the server from stopping."""
        taken = Future[bool]()
        taken.set_running_or_notify_cancel()
        try:
            Thread(target=lambda: taken.set_result(self._send(text, topic)), daemon=True).start()
        except RuntimeError:  # no more threads can be started
            return False
        return await asyncio.wrap_future(taken)

    def _send(self, text: str, topic: str) -> bool:
        try:
            plugin = self._sample if self.is_a_channel else _plugin(self._url.replace(TOPIC, topic))
            apprise: Any = Apprise(plugin, asset=ASSET)
            return bool(apprise.notify(text, body_format=NotifyFormat.TEXT))
        except Exception:  # whose words may quote the URL
            return False


def _plugin(url: str) -> NotifyBase | None:
    try:
        plugin = Apprise.instantiate(url, ASSET)  # pyright: ignore[reportUnknownMemberType]
    except Exception:  # whose words may quote the URL
        return None
    if plugin is not None:
        plugin.socket_read_timeout = max(plugin.socket_read_timeout, ANSWER_SECONDS)
    return plugin


def _address(sample: Any, which: str) -> str:
    """What a player subscribes to. Only for ntfy is it known which parts of a URL are no secret."""
    is_ntfy = sample.service_name == "ntfy"
    # Otherwise every player's notices, with their private tables' codes, would go to one place.
    places: list[str] = sample.topics if is_ntfy else [sample.url()]
    if len(places) != 1 or SAMPLE_TOPIC not in places[0].lower():
        raise BadInput(f"{which} would send every player's notices to one place; check where {TOPIC} is")
    if not is_ntfy:
        return TOPIC
    topic = places[0].replace(SAMPLE_TOPIC, TOPIC)
    if sample.mode == "cloud":
        return f"{sample.cloud_notify_url}/{topic}"
    port = f":{sample.port}" if sample.port else ""
    return f"{'https' if sample.secure else 'http'}://{sample.host}{port}/{topic}"
