"""Which of the three languages a spelling or the locale means."""

import os
import re
from functools import cache

from rivercross.errors import RivercrossError

LANGUAGES = ("en", "zh-Hans", "zh-Hant")


def find_language(spelling: str) -> str | None:
    """en, zh-Hans or zh-Hant, for a tag or a locale such as `zh-CN` or `zh_TW.UTF-8`."""
    first, *rest = re.split(r"[-_.@]", spelling.strip().lower())
    if first != "zh":
        return "en" if first == "en" else None
    traditional = "hans" not in rest and not {"hant", "tw", "hk", "mo"}.isdisjoint(rest)
    return "zh-Hant" if traditional else "zh-Hans"


@cache
def known_language(spelling: str) -> str:
    if (lang := find_language(spelling)) is None:
        raise RivercrossError("errors.unknown_value", word=spelling, known=", ".join(LANGUAGES))
    return lang


def locale_language() -> str:
    """As in gettext: the list in LANGUAGE comes before the locale, unless that is C."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = [] if locale in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), locale]
    return next(filter(None, map(find_language, wanted)), "en")
