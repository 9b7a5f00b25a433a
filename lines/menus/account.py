"""Settings, and who the player is: their profile at home, or their pass, keys and notices on a server."""

from ...play.client import Client
from ...play.people.account import ABOUT_A_LINK, ABOUT_WAYS_IN
from ...play.values import CHOICES, checked_name, is_proper, proper_name
from ..dialogue import Dialogue, Option
from ..game.playing import tell_the_pass

# Of the settings, those that make a difference in lines.
SETTINGS = {
    "plain": "Plain lines, whenever you start",
    "odds": "Odds before a roll",
}


async def settings(talk: Dialogue, client: Client) -> None:
    while True:
        values = client.settings.values
        options = [Option("", "Done"), Option("name", f"Name: {client.name}")]
        options += [Option(key, f"{label}: {getattr(values, key)}") for key, label in SETTINGS.items()]
        if not (key := await talk.choose("Change what?", options)):
            return
        with talk.reporting_errors():
            if key == "name":
                await talk.text("What is your name?", lambda name: client.rename(checked_name(name)))
                client.profiles.store_own_name()
            else:
                client.settings.change(
                    key, next(each for each in CHOICES[key] if each != getattr(values, key))
                )


async def profiles(talk: Dialogue, client: Client) -> None:
    known = client.profiles.names()
    options: list[Option[int | str]] = [Option(player, name) for player, name in known.items()]
    options.append(Option("add", "Add somebody"))
    if len(known) > 1:
        options.append(Option("delete", "Delete a profile"))
    answer = await talk.choose("Who is playing?", options, list(known).index(client.player))
    if answer == "delete":
        player = await talk.choose("Delete whose profile?", [Option(*each) for each in known.items()][1:])
        if await talk.confirm(client.profiles.before_deleting(player)):
            client.profiles.delete(player)
    elif isinstance(answer, int):
        client.profiles.switch_to(answer)
    else:
        if not is_proper(client.name):  # others could not give a seat to somebody who is only "You"
            await talk.text("First, what is your name?", lambda name: client.rename(proper_name(name)))
            client.profiles.store_own_name()
        client.profiles.switch_to(
            await talk.text("Who is joining?", lambda name: client.profiles.add(proper_name(name)))
        )
    talk.say(f"Playing as {client.name}.")


async def pass_and_keys(talk: Dialogue, client: Client) -> None:
    account = client.account
    make = Option("make", "Get a new pass" if account.has_a_pass() else "Get a pass")
    options = [
        Option("", "Done"),
        Option("show", "Hear my pass") if account.new_pass else make,
        Option("enter", "Enter a pass from another computer"),
        *(
            [Option("phone", "Play on a phone: get a link that signs it in")]
            if client.server.arrival.addresses.web_url
            else []
        ),
        *([Option("out", "Sign my browsers out")] if account.browsers() else []),
        *(
            Option(key, f"Remove the key {key}")
            for key in account.ssh_keys()
            if key != client.server.arrival.key
        ),
    ]
    match await talk.choose(ABOUT_WAYS_IN, options):
        case "":
            pass
        case "show":
            tell_the_pass(talk, account.new_pass)
        case "make":
            if await talk.confirm(account.before_a_new_pass()):
                tell_the_pass(talk, account.make_a_pass())
        case "phone":
            talk.say(f"Open this link: {account.link_for_a_browser()}", ABOUT_A_LINK)
        case "out":
            account.sign_out()
            talk.say("Your browsers are signed out.")
        case "enter":
            words, question = await talk.text(
                "What is the pass?", lambda words: (words, account.before_merging(words))
            )
            if await talk.confirm(question):
                account.merge(words)
                talk.say(f"You are {client.name}, here and on your other computer.")
        case key:
            if await talk.confirm(account.before_removing(key)) and (words := account.remove_key(key)):
                tell_the_pass(talk, words)


async def notices(talk: Dialogue, client: Client) -> None:
    own = client.account.notices
    wish = "begin"
    while wish:
        now = own.subscription()
        if wish in ("begin", "switch"):
            talk.say(now.about)
        if wish in ("begin", "address", "new"):
            talk.say(*(f"{topic.advice} {topic.address}" for topic in now.topics))
        options = [Option("", "Done"), Option("switch", f"Turn notices {'off' if now.is_on else 'on'}")]
        if now.topics:
            options += [
                Option("test", "Send a test"),
                Option("address", "Hear my address"),
                Option("new", "Get a new address"),
            ]
        wish = await talk.choose(f"Notices. {now.about_the_test}".strip(), options)
        with talk.reporting_errors():
            if wish == "switch":
                own.turn(on=not now.is_on)
            elif wish == "test":
                own.send_a_test()
            elif wish == "new" and await talk.confirm(own.before_a_new_topic()):
                own.make_a_new_topic()
