"""Which binding a key means, whatever the layout, lock or input method. Text fields never ask."""

import unicodedata
from collections.abc import Iterator

from textual import events
from textual.keys import key_to_character

from ..terminal.keyboard import KeyPress, key_name

US_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
# Most terminals send only the letter. These are the letters in the same places, with a space for none.
LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "        ў  і              ",  # where Belarusian and Ukrainian differ
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
    "            ی      ظطز ذدپ",  # where Persian differs
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",  # Thai
    "  え   ういお あ               ",  # what a Japanese input method makes of a vowel
)
# The top row of French and Czech keyboards gives digits only with Shift.
DIGIT_ROWS = ("&é\"'(-è_çà", "+ěščřžýáí ")
US_PLACES = {
    **{letter: us for row in LAYOUTS for letter, us in zip(row, US_LETTERS, strict=False)},
    **{sign: digit for row in DIGIT_ROWS for sign, digit in zip(row, "1234567890", strict=True)},
    "؟": "?",
    " ": " ",
}


def meanings(event: events.Key) -> Iterator[str]:
    """Name the keys that a press may stand for, the closest first."""
    held, plus, name = event.key.rpartition("+")
    yield event.key
    if (letter := key_to_character(name)) is None:
        return
    us_key = event.us_key if isinstance(event, KeyPress) else None
    # On a layout with Latin letters, such as Dvorak, a letter means itself wherever it is.
    if us_key and not (letter.isascii() and letter.isalpha()):
        yield us_key
        yield us_key.lower()
    latin = _in_latin(letter)
    yield held + plus + key_name(latin)
    yield held + plus + key_name(latin.lower()[0])


def _in_latin(letter: str) -> str:
    if us := US_PLACES.get(letter.lower()):
        return us.upper() if letter.isupper() else us
    if letter.isdecimal():
        return str(int(letter))
    return unicodedata.normalize("NFKC", letter)[0]  # an input method's full-width letters
