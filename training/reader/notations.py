"""Other ways of writing a date, a time or a number. Writers of cases seldom use them, and users do."""

import datetime
from random import Random

from .cases import Kind

DATES = (
    "{0:%Y-%m-%d}",
    "{0:%Y-%m-%d}",
    "{0:%d/%m/%Y}",
    "{0.month}/{0.day}/{0:%y}",
    "{0:%d.%m.%Y}",
    "{0.day} {0:%B %Y}",
    "{0:%B} {0.day}, {0:%Y}",
    "{0.day} {0:%b}",
)
TIMES = ("{0:%H:%M}", "{0:%I:%M %p}", "{0:%H:%M:%S}", "{0:%H:%M} UTC")
MOMENTS = ("{0:%Y-%m-%dT%H:%M}", "{0:%Y-%m-%d %H:%M}", "{0:%Y-%m-%dT%H:%M:%S}Z", "{0.day} {0:%B %Y} at {0:%H:%M}")
NOTATIONS = {Kind.DATE: DATES, Kind.TIME: TIMES, Kind.DATE_TIME: MOMENTS}
FIRST_MOMENT = datetime.datetime(2019, 1, 1)
QUARTER_HOURS = 20 * 365 * 24 * 4
MOST_DIGITS = 5


def other_words(kind: Kind, words: str, random: Random) -> str | None:
    """Words for some other value of this kind. None if `words` should stay as they are."""
    if kind in NOTATIONS:
        moment = FIRST_MOMENT + datetime.timedelta(minutes=15 * random.randrange(QUARTER_HOURS))
        return random.choice(NOTATIONS[kind]).format(moment)
    if kind in (Kind.INTEGER, Kind.NUMBER) and words.isdigit():
        # A number's size often says which field it is for, so it keeps about its length.
        digits = min(len(words) + random.randrange(2), MOST_DIGITS)
        return str(random.randrange(10 ** (digits - 1), 10**digits))
    return None
