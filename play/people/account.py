"""A player on a server: their place there, their keys and their pass."""

from contextlib import suppress

from msgspec.structs import replace

from ...core.game import BadInput
from ...saves.database import StoreError
from ...saves.hosted import journal, room, subscriptions
from ...saves.hosted.codes import Guesser
from ...saves.hosted.people import browsers, keys, members, merging, moderation, passes, roster
from ...saves.names import checked_name
from ...saves.progress.ratings import take_in_a_batch
from ...saves.texts.settings import SettingsFile
from ..identity import Identity
from ..questions import Question
from . import admission
from .notices import Notices

ABOUT_A_PASS = (
    "Write it down. It brings you back to your games from any computer, and whoever has it can play as you."
)
ABOUT_A_LINK = (
    f"It signs in one browser as you, within {browsers.LINK_MINUTES} minutes. Show it to nobody else."
)
ABOUT_WAYS_IN = (
    "This server knows you by an SSH key, or by your pass, which is a few words. Another computer arrives as "
    "a stranger. To be one player on both, get a pass on either, and enter it on the other."
)
ONLY_WATCHING = ". You can watch, but not sit down to play."


class Account:
    def __init__(self, me: Identity) -> None:
        self._me, self._link = me, me.server
        self._database, self._arrival = me.store.database, me.server.arrival
        self.notices = Notices(me)
        self.new_pass = ""  # one that was made in this session. The store has only its hash
        self._has_seen_the_pass = True

    def take_a_place(self) -> None:
        """Be remembered from now on, by a key or else by a pass. `BadInput` says why there is no room."""
        me, key = self._me, self._arrival.key
        with self._database.transaction() as sql:
            roster.check_welcome(sql, me.player)
        if not members.is_visiting(self._database, me.player):
            return
        with self._database.transaction(write=True) as sql:
            admission.check_room(self._me.store, sql, self._link.allowance, ONLY_WATCHING)
            members.give_place(sql, me.player)
            # The key may have become another player's meanwhile, in a second session.
            words = "" if key and keys.add(sql, me.player, key) else passes.issue(sql, me.player)
        self.new_pass, self._has_seen_the_pass = words, not words

    def make_room_for_a_seat(self) -> None:
        """Take a place, if need be. `BadInput` says why there is no room."""
        self.take_a_place()
        room.check_unfinished(self._me.store, self._me.player, self._link.allowance.open_tables)

    def make_room_for_a_game(self) -> None:
        allowance = self._link.allowance
        self.make_room_for_a_seat()
        room.check_disk(self._database, allowance.free_mb, "games")
        if allowance.store_mb is not None:
            room.check_size(self._database, allowance.store_mb)

    def why_no_place(self) -> str:
        """Why this visitor may only watch, if that is so."""
        if members.is_visiting(self._database, self._me.player):
            try:
                with self._database.transaction() as sql:
                    admission.check_room(self._me.store, sql, self._link.allowance, ONLY_WATCHING)
            except BadInput as error:
                return str(error)
        return ""

    def pass_to_show(self) -> str:
        """The pass of somebody with no key, once: when they first have something to keep."""
        me = self._me
        with suppress(BadInput, StoreError):
            changed_a_setting = me.settings.path and me.settings.path.exists()
            may_have_subscribed = subscriptions.is_seen(self._database, me.player)
            if (
                changed_a_setting
                or may_have_subscribed
                or members.has_answered_a_puzzle(self._database, me.player)
            ):
                self.take_a_place()
        unseen, self._has_seen_the_pass = not self._has_seen_the_pass, True
        return self.new_pass if unseen else ""

    def leave(self) -> str:
        """Forget a visitor who has nothing to keep. Return any last words for them."""
        me = self._me
        self.pass_to_show()
        with suppress(StoreError):
            with self._database.transaction() as sql:
                kept_out = roster.why_kept_out(sql, me.player)
            if kept_out == roster.BANNED:
                self._complete_the_ban()
            if kept_out:
                return ""
            if members.is_visiting(self._database, me.player):
                members.forget(self._database, me.player)
                if me.settings.path:
                    me.settings.path.unlink(missing_ok=True)
        if self.new_pass and not self._arrival.key:
            return f"To come back as {me.name}, give this pass: {self.new_pass}"
        return ""

    def _complete_the_ban(self) -> None:
        """Apply the ban again. A session outlives it by a moment, and may have taken a seat back."""
        player, key = self._me.player, self._arrival.key
        with self._database.transaction(write=True) as sql:
            if roster.why_kept_out(sql, player) == roster.BANNED:
                moderation.shut_out(sql, player)
                # On a full server, a watcher's key is known only to their session.
                if key and self._arrival.newcomer:
                    keys.add(sql, player, key)

    def rename(self, name: str) -> None:
        members.rename(self._database, self._me.player, name := checked_name(name))
        self._link.update(name=name)
        with suppress(BadInput):
            self.take_a_place()

    def ssh_keys(self) -> list[str]:
        return keys.keys_of(self._database, self._me.player)

    def has_a_pass(self) -> bool:
        return bool(self.pass_tag())

    def pass_tag(self) -> str:
        """A few letters that change with the pass, so a form can tell that it is out of date."""
        return passes.tag(self._database, self._me.player)

    def before_a_new_pass(self) -> Question | None:
        text = "Your old one stops working, and whoever came in with it is logged out."
        if self.browsers():
            text += " So are your other browsers."
        return Question("Get a new pass?", text, "Get one", "Keep mine") if self.has_a_pass() else None

    def make_a_pass(self, keeping: str = "") -> str:
        """Return a new pass. The old one stops working, and whoever else came in with it is logged out.

        That includes every browser, but the one whose cookie is `keeping`.
        """
        me, name, had_one = self._me, self._me.name, self.has_a_pass()
        self.take_a_place()
        with self._database.transaction(write=True) as sql:
            roster.check_welcome(sql, me.player)
            words = passes.issue(sql, me.player)
            if had_one:
                browsers.remove_all(sql, me.player, but=keeping)
            journal.note(sql, f"{name} got a new pass")
        self.new_pass, self._has_seen_the_pass = words, True
        self._link.send_away(me.player, "This player has a new pass.", [""])
        return words

    def browsers(self) -> int:
        """How many browsers are signed in."""
        return browsers.count(self._database, self._me.player)

    def link_for_a_browser(self) -> str:
        """A link that signs one browser in as this player, once."""
        if not self._arrival.addresses.web_url:
            raise BadInput("this server has no pages for a browser")
        self.take_a_place()
        with self._database.transaction(write=True) as sql:
            roster.check_welcome(sql, self._me.player)
            return f"{self._arrival.addresses.web_url}/in/{browsers.new_link(sql, self._me.player)}"

    def sign_out(self, cookie: str | None = None) -> None:
        """Sign out the browser with this cookie, or else all of the player's."""
        with self._database.transaction(write=True) as sql:
            if cookie is None:
                browsers.remove_all(sql, self._me.player)
            else:
                browsers.remove(sql, cookie)
        self._me.tell(None, self._me.player)

    def before_removing(self, key: str) -> Question:
        self._check_removal(key)
        text = f"{key}\nIt will be logged out, and come back as a stranger. Your games stay with you."
        if self.has_a_pass():
            text += " You get a new pass, in case whoever has the key knows the old one."
        if self.notices.has_a_topic:
            text += " Your address for notices changes, so subscribe again."
        if self.browsers():
            text += " Your browsers are signed out."
        return Question("Remove this key?", text, "Remove it", "Keep it")

    def _check_removal(self, key: str) -> None:
        if key not in self.ssh_keys():
            raise BadInput("that is not one of your keys")
        if key == self._arrival.key:
            raise BadInput("you are using this key. Remove it after logging in another way.")

    def remove_key(self, key: str) -> str:
        """Remove a key, and return the player's new pass, if they had one.

        Whoever had the key may know the pass and the topic for notices, so both are replaced.
        """
        self._check_removal(key)
        name = self._me.name
        with self._database.transaction(write=True) as sql:
            # Or a banned player could free a key in the moment before their session ends.
            roster.check_welcome(sql, self._me.player)
            keys.remove(sql, self._me.player, key)
            browsers.remove_all(sql, self._me.player)
            subscriptions.replace_topic(sql, self._me.player)
            journal.note(sql, f"{name} removed the key {key}")
        self._link.send_away(self._me.player, "This key has been removed from its player.", [key])
        return self.make_a_pass() if self.has_a_pass() else ""

    def before_merging(self, words: str) -> Question:
        """Check another player's pass, and say what would come of entering it."""
        kept, gone, _ = self._to_merge(words)
        with self._database.transaction() as sql:
            merging.check(sql, kept, gone)
        name, other = map(self._me.store.players.name, (kept, gone))
        old_pass = " Your other pass stops working." if self.has_a_pass() else ""
        text = (
            f"{name} and {other} become one player, called {name}, with all the games, seats, ratings, "
            f"puzzles and keys of both. That cannot be undone.{old_pass}"
        )
        return Question("Become one player?", text, "Become one", "Stay apart")

    def merge(self, words: str) -> None:
        """Become one player with the owner of this pass."""
        me = self._me
        kept, gone, owner = self._to_merge(words)
        with self._database.transaction(write=True) as sql:
            merging.merge(sql, kept, gone, whose_pass=owner)
            if self._arrival.key:
                keys.add(sql, kept, self._arrival.key)
        me.player, self.new_pass, self._has_seen_the_pass = kept, "", True
        self._link.arrival = replace(self._arrival, newcomer=False)
        if path := me.settings.path:
            me.settings = SettingsFile(path.with_stem(str(kept)))
            me.settings.absorb(SettingsFile(path.with_stem(str(gone))))
        self._link.send_away(gone, f"You are now one player with {me.name}. Connect again to play on.")
        self._link.update(player=kept, name=me.name)
        for saved in me.store.games(kept, unfinished=True):
            if saved.shared:
                me.tell(saved.id, kept)
        # So that nobody finds the club half rated. Whatever is left is done at the next look.
        with suppress(StoreError):
            while take_in_a_batch(self._database):
                pass

    def _to_merge(self, words: str) -> tuple[int, int, int]:
        """The player who is kept, the one who is merged into them, and which of the two has this pass."""
        player = self._me.player
        owner = passes.owner(self._database, Guesser(self._arrival.address, self._arrival.key), words)
        if owner == player:
            raise BadInput("that is your own pass; enter it on the computer that the server does not know")
        if owner < player or members.is_visiting(self._database, player):
            return owner, player, owner
        return player, owner, owner
