"""Made-up passwords, codes and keys, and the harmless values that look like them."""

import string
from collections.abc import Callable
from random import Random

from mnemonic import Mnemonic

_WORDS: list[str] = Mnemonic("english").wordlist
_RARE = [word for language in ("italian", "czech", "portuguese") for word in Mnemonic(language).wordlist]
_SMALL_WORDS = ("the", "my", "is", "on", "and", "a", "of", "in", "at", "loves", "eats", "never", "two", "with")
_ALPHANUMERIC = string.ascii_letters + string.digits
_CAPITALS = string.ascii_uppercase + string.digits
_MODELS = ("iPhone15", "RTX4090", "A320neo", "ThinkPad X220", "PS5", "GPT-4o", "WH-1000XM5", "ESP32-S3", "Python3.12")


def _drawn(random: Random, alphabet: str, least: int, most: int) -> str:
    return "".join(random.choices(alphabet, k=random.randint(least, most)))


def _word(random: Random) -> str:
    word = random.choice(random.choice((_WORDS, _RARE)))
    return random.choice((word, word.title()))


def _long_word(random: Random) -> str:
    return max(_word(random), _word(random), key=len) + random.choice(("", "", random.choice(_WORDS)))


def _password(random: Random) -> str:
    one, two, digits = _word(random), _word(random), _drawn(random, string.digits, 1, 4)
    mark, joint = random.choice("!!!#$%&*@?+"), random.choice("--_.")
    leet = (one + two).translate(str.maketrans("aeios", random.choice(("43105", "@31o$"))))
    styles = (
        *(one + digits, one + digits, one + digits + mark, one + mark + digits, one + two + digits, leet, digits + one),
        *(joint.join((one, two, digits)), joint.join((one, two, _word(random))).lower(), one + digits + two + mark),
        *(one.title() + two.title(), one + str(random.randint(1970, 2030)) + mark, mark + one + digits),
        *(_drawn(random, _ALPHANUMERIC, 6, 16), _drawn(random, _ALPHANUMERIC + "!#$%&*@^", 8, 20)),
    )
    return random.choice(styles)


def _pin(random: Random) -> str:
    digits = _drawn(random, string.digits, *random.choice(((4, 4), (4, 4), (4, 6), (3, 8))))
    pairs = [_drawn(random, string.digits, 2, 2) for _ in range(3)]
    forms = (digits + "#", "*" + digits, " ".join(digits), "-".join(digits), "-".join(pairs), " ".join(pairs))
    return random.choice((*[digits] * 10, *forms, random.choice("ABC") + digits, str(random.randint(1940, 2030))))


def _phrase(random: Random) -> str:
    words = [
        random.choice(_SMALL_WORDS if n and random.random() < 0.2 else _WORDS) for n in range(random.randint(2, 5))
    ]
    phrase = " ".join([*words, random.choice(_WORDS)])
    return random.choice((phrase, phrase, phrase, phrase.title(), f"{phrase} {random.randint(1, 99)}"))


def _key(random: Random) -> str:
    prefix = random.choice(
        ("", "", "", "sk-", "tok_", "key-", "live_", _drawn(random, string.ascii_lowercase, 2, 4) + "_")
    )
    return prefix + _drawn(random, random.choice((_ALPHANUMERIC, _ALPHANUMERIC + "+/", "0123456789abcdef")), 10, 44)


def _code(random: Random) -> str:
    alphabet, size = random.choice((_CAPITALS, string.digits, _CAPITALS.lower())), random.randint(4, 5)
    return random.choice("-- ").join(_drawn(random, alphabet, size, size) for _ in range(random.randint(2, 4)))


def _identifier(random: Random) -> str:
    letters, digits = _drawn(random, string.ascii_uppercase, 1, 4), _drawn(random, string.digits, 2, 6)
    forms = (
        letters + digits,
        f"{letters}-{digits}",
        _drawn(random, _CAPITALS, 6, 12),
        _word(random).upper() + digits[:2],
    )
    return random.choice(forms)


def _handle(random: Random) -> str:
    return (
        _word(random) + random.choice(("", "_", "-", ".")) + random.choice((_word(random), str(random.randint(1, 99))))
    )


VALUES: dict[str, Callable[[Random], str]] = {
    "pw": _password,
    "word": _long_word,
    "pin": _pin,
    "phrase": _phrase,
    "key": _key,
    "code": _code,
    "ident": _identifier,
    "handle": _handle,
    "seed": lambda random: random.choice((" ", " ", ", ")).join(random.sample(_WORDS, random.choice((6, 12, 12, 18)))),
    "cvv": lambda random: _drawn(random, string.digits, 3, 3),
    "hex": lambda random: _drawn(random, "0123456789abcdef", 7, 40),
    "email": lambda random: f"{_handle(random).lower()}@{random.choice(_WORDS)}.example",
    "small": lambda random: str(random.randint(2, 99)),
    "day": lambda random: str(random.randint(1, 28)),
    "two": lambda random: f"{random.randint(1, 12):02}",
    "year": lambda random: str(random.randint(random.choice((1300, 1890, 1890)), 2030)),
    "version": lambda random: random.choice(("v", "")) + ".".join(str(random.randint(0, 20)) for _ in range(3)),
    "model": lambda random: random.choice((*_MODELS, f"{_word(random).title()} {_identifier(random)}")),
}
