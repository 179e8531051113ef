"""The spellings under which a name may be a label. An index finds exact literals only, and a scan is out of reach."""

import re
import unicodedata
from functools import cache

import Stemmer
from opencc import OpenCC

from retrievers.wikidata.rdf import CHINESE, LATIN

LONGEST_NAME = 250
"""Wikidata's limit for a label."""
_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff]")
_QUOTES = '"“”‘’《》〈〉「」『』*_ '
_DOTS = "·‧•・"
_PARTICLES = frozenset(("a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "the", "to", "van", "von"))
_LEGAL_FORM = re.compile(r",? (Inc|Corp|Corporation|Co|Ltd|LLC|plc|GmbH|AG)\.?$")
# How much less likely a candidate is when only a changed spelling finds it.
_RESPELT, _ARTICLE = 0.9, 0.2
SHORTENED = 0.02
"""Counts only where no fuller spelling finds anything: the Jordan River is not Jordan."""


@cache
def _converter(direction: str) -> OpenCC:
    return OpenCC(direction)


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def simplified(text: str) -> str:
    return str(_converter("t2s").convert(text)) if has_han(text) else text


def folded(text: str) -> str:
    """Without case, accents, punctuation or Traditional forms."""
    letters = unicodedata.normalize("NFKD", simplified(text)).casefold()
    return " ".join(re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each))))


def stems(text: str) -> list[str]:
    return list(Stemmer.Stemmer("english", 0).stemWords(folded(text).split()))


def tags(spelling: str) -> tuple[str, ...]:
    return CHINESE if has_han(spelling) else LATIN


def spellings(name: str) -> dict[str, float]:
    """Each spelling with its closeness to the name, from 0 to 1."""
    name = " ".join(unicodedata.normalize("NFC", name.encode(errors="replace").decode()).split())
    bare = name.strip(_QUOTES)
    if not bare or len(name) > LONGEST_NAME:
        return {}
    forms = {bare: 1.0} if has_han(bare) else _reworded(bare)
    found = {
        respelt: closeness * _RESPELT
        for form, closeness in sorted(forms.items(), key=lambda pair: pair[1])
        for respelt in (_other_scripts(form) if has_han(form) else _other_typography(form))
    }
    return {spelling: max(forms.get(spelling, 0), found.get(spelling, 0)) for spelling in forms | found} | {name: 1.0}


def _other_scripts(name: str) -> set[str]:
    scripts = {name, simplified(name), str(_converter("s2t").convert(name)), str(_converter("s2tw").convert(name))}
    return scripts | {re.sub(f"[{_DOTS}]", dot, script) for script in scripts for dot in _DOTS[:2]}


def _other_typography(name: str) -> set[str]:
    first, *rest = name.split()
    capitalised = [first[0].upper() + first[1:], *(w if w in _PARTICLES else w[0].upper() + w[1:] for w in rest)]
    return {
        name.replace("’", "'"),
        name.replace("–", "-"),
        name.replace("-", "–"),
        re.sub(r"(?<=\b[A-Z]\.)(?=[A-Z]\.)", " ", name),
        " ".join(capitalised),
    }


def _reworded(name: str) -> dict[str, float]:
    words, forms = name.split(), {}
    if 3 <= len(words) <= 4 and all(word[0].isupper() and word.lower() not in _PARTICLES for word in words):
        forms[f"{words[0]} {words[-1]}"] = SHORTENED
    if words[0] in ("The", "the") and len(words) > 1:
        forms[" ".join(words[1:])] = _ARTICLE if words[0] == "The" else 1.0
    else:
        forms[f"The {name}"] = _ARTICLE
    if name.istitle() and len(words) == 1:
        forms[name.lower()] = SHORTENED  # "Caesium" at the start of a sentence.
    for form in (name, *forms):
        for shorter in (_LEGAL_FORM.sub("", form), re.sub(r" \(.*\)$", "", form), re.sub(" [Rr]iver$", "", form)):
            if shorter and shorter != form:
                forms.setdefault(shorter, SHORTENED)
    return forms | {name: 1.0}
