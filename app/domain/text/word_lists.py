"""Closed classes of words, from the files in data/."""

from functools import cache, lru_cache
from importlib.resources import files

from app.domain.text.terms import terms


@cache
def word_list(name: str, package: str = "app.domain.text") -> frozenset[str]:
    lines = (files(package) / "data" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def function_terms() -> frozenset[str]:
    return frozenset(term for word in word_list("function_words") for term in terms(word))


@lru_cache(maxsize=20_000)
def content_terms(text: str) -> frozenset[str]:
    return frozenset(terms(text)) - function_terms()
