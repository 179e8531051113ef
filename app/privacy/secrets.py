"""Passwords, keys and card numbers in text."""

import re
from functools import cache

MASK = "[secret]"

_IS = r"""["']?[ \t]*(?:[:=：]|\b(?:is|was)(?: now)?\b:?|是|为|改成了?)[ \t]*"""
_QUOTED = r""""[^"\n]{1,200}"|'[^'\n]{1,200}'|“[^”\n]{1,200}”"""
_TOKEN = r"""[!#-&(-+\--:<-~]*[!#-&*+\-/-9=@-Z^-z~]"""
_PASSWORD = r"(?<![a-z])(?:pass(?:word|code|phrase)|passwd|pwd?)|密码|口令"
_KEY = r"(?<![a-z])(?:(?:api|access|secret|private|licen[cs]e|wi-?fi)[ _-]?key|token|secret(?:_key)?)|密钥|令牌"
_CODE = r"\b(?:pin|cvv|cvc|(?:pin|alarm|door|gate|lock|safe|access|security|recovery|backup) code)\b|验证码"
_FOR = r"(?: (?:for|to|of|on) (?:[\w.@'-]+ ){0,3}?[\w.@'-]+)?"
# What follows "the password is" without being one.
_DESCRIPTION = (
    r"(?:an?|the|in|on|at|my|our|not|no|too|very|now|still|same|also|weak|strong|wrong|correct|long|short|"
    r"required|needed|invalid|expired|changed|reset|stored|saved|kept|written|hashed|encrypted|sent|set|shared|used)"
    r"(?![\w-])"
)
_SHAPES = (
    r"(?s)-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----.*?(?:-----END [A-Z ]{0,30}PRIVATE KEY-----|\Z)",
    r"(?a)\b(?:sk|pk|rk)[-_](?=[\w-]{0,80}\d)[\w-]{16,}",
    r"(?a)\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hf_|npm_|pypi-|AIza|ya29\.)[\w-]{16,}",
    r"(?a)\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    r"(?a)(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
    r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@",
    r"(?a)\b(?:Bearer|Basic) (?P<value>(?=[\w.~+/-]{0,200}[\d=])[\w.~+/=-]{16,})",
    r"(?ia)[?&](?:key|sig|signature|auth)=(?P<value>[\w.%~+/=-]{8,})",
    rf"(?i)(?:{_PASSWORD}){_FOR}{_IS}(?!{_DESCRIPTION})(?P<value>{_QUOTED}|{_TOKEN})",
    rf"(?i)(?:{_PASSWORD}) ?(?P<value>(?=[!-~]{{0,40}}\d)(?=[!-~]{{6}})(?![:=]){_TOKEN})",
    rf"(?i)(?:{_KEY}){_FOR}{_IS}[\"']?(?P<value>(?=[!-~]{{8}})(?=[!-~]{{0,80}}[\d_]|[!-~]{{20}}){_TOKEN})",
    rf"(?i)(?:{_CODE}){_FOR}(?:{_IS}| ?)(?P<value>\d{{3,12}})(?!\d)",
)
_CARD = r"(?<![\d.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\d-])"


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    return tuple(map(re.compile, _SHAPES))


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def find_secrets(text: str) -> list[tuple[int, int]]:
    """Where they stand, in order. Spans may overlap."""
    spans = [
        found.span("value" if pattern.groupindex else 0) for pattern in _patterns() for found in pattern.finditer(text)
    ]
    return sorted(spans + [found.span() for found in re.finditer(_CARD, text) if _passes_luhn(found[0])])


def mask(text: str) -> str:
    parts, position = [], 0
    for start, end in find_secrets(text):
        if start >= position:
            parts += [text[position:start], MASK]
        position = max(position, end)
    return "".join(parts) + text[position:]
