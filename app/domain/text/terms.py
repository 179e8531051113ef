"""Words for the full-text indexes.

No Lucene analyser suits both English and Chinese, so texts and queries are segmented here and the indexes
only split on spaces. Terms hold letters and digits alone, so that no text can be Lucene syntax.
"""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer
from opencc import OpenCC

HAN = "\u3400-\u9fff\uf900-\ufaff"
_RUNS = re.compile(f"([{HAN}]+)|([^\\W_{HAN}]+)")
_HAS_HAN = re.compile(f"[{HAN}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_TERM = 60


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def has_han(text: str) -> bool:
    return _HAS_HAN.search(text) is not None


def simplified(text: str) -> str:
    return str(_simplifier().convert(text)) if has_han(text) else text


def folded(text: str) -> str:
    """The text without case, accents, width, Traditional forms or repeated spaces."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", simplified(text)))
    return " ".join(unicodedata.normalize("NFC", bare).casefold().split())


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # A stemmer cannot be shared between threads.


def terms(text: str) -> list[str]:
    """Stemmed words, and each Chinese character alone and paired with the next."""
    found: list[str] = []
    for han, word in _RUNS.findall(folded(text)):
        if word:
            found.append(_stem(word[:_LONGEST_TERM]))
        else:
            found += [*han, *(han[index : index + 2] for index in range(len(han) - 1))]
    return found
