"""Secrets that are known by their form alone. Kingfisher keeps the rules for the tokens of some 400 services."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from kingfisher_sdk import Rules, Scanner
from mnemonic import Mnemonic

from app.domain.claims import Span
from app.inference.downloads import token_rules_folder

_STOPS = re.compile(r"[.,;:!?)*]+(?=\s|$)|[^\x00-\x7f]")
"""The rules are made for source code, where no stop follows a token."""
_SHAPES = tuple(
    map(
        re.compile,
        (
            r"(?s)-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY.*?(?:END [A-Z\d ]{0,30}KEY[A-Z ]{0,6}-{4,5}|\Z)",
            r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@",
            r"(?ia)[?&;](?:[a-z_-]{0,20}(?:key|token|secret|password)|pwd|sig|signature|auth)=(?P<value>[^\s&;\"')]{6,})",
            r"(?a)\b(?:Bearer|Basic) (?P<value>(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{15,}[\w=])",
            # The rules ask for a token's exact length, or its partner. One that was cut short still gives much away.
            r"(?a)\b(?:sk|rk|gh[pousr]|github_pat|glpat|xox[abprs]|hf|npm|pypi)[-_](?=[\w-]{0,80}\d)[\w-]{16,}",
            r"(?a)\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|(?:AIza|ya29\.)[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
            r"(?a)\bnp_[\w-]{43,48}",  # This product's own.
        ),
    )
)
_CARD = re.compile(r"(?<![\d.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\d-])")
_SEED_WORDS = 12


@cache
def scanner() -> Scanner:
    """Compiling the rules takes some seconds, once. Scanning asks no service whether a token is valid."""
    return Scanner(Rules(cache_dir=token_rules_folder()), base64=False)


@cache
def _wallet_words() -> frozenset[str]:
    return frozenset(Mnemonic("english").wordlist)


def by_form(text: str) -> list[Span]:
    shaped = (found.span("value" if shape.groupindex else 0) for shape in _SHAPES for found in shape.finditer(text))
    cards = (found.span() for found in _CARD.finditer(text) if _passes_luhn(found[0]))
    return [*_tokens(text), *shaped, *cards, *_seed_phrases(text)]


def _tokens(text: str) -> Iterator[Span]:
    plain = _STOPS.sub(lambda found: " " * len(found[0]), text)
    for secret in {finding.secret for finding in scanner().scan(plain) if finding.visible and finding.secret}:
        yield from (found.span() for found in re.finditer(re.escape(secret), plain))


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _seed_phrases(text: str) -> Iterator[Span]:
    """BIP 39's list has no articles or pronouns, so a sentence does not keep to it for long."""
    for is_listed, words in groupby(re.finditer(r"[^\W\d_]+", text), lambda word: word[0].lower() in _wallet_words()):
        if is_listed and len(run := list(words)) >= _SEED_WORDS:
            yield run[0].start(), run[-1].end()
