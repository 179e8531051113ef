"""The common constructions of a Chinese clause, as patterns over its masked form, the most exact first."""

import re
from functools import cache

from app.extraction.chinese.masking import AMOUNT, ASIDE, DATE, TITLE
from app.extraction.lexicon import any_of


def _listed(name: str) -> str:
    return any_of("chinese", name)


def _once(subject: str) -> str:
    """Something that happens once, with any of its agent, date and place on either side of the verb."""
    name = f"[^，,是的于在由{DATE}]{{2,30}}?"
    kind = f"{_listed('work_nouns')}|{_listed('organisation_endings')}"
    return (
        f"(?:[在于]?(?P<first_date>{DATE}+)[，,]?)?{subject}"
        f"(?:是(?:一[部家所款本座个])?(?:由?(?P<first_agent>{name}))??|(?<![自理缘])由(?P<agent>{name}))?"
        f"(?:(?:大约)?[于在]?约? ?(?P<date>{DATE}+) ?(?:左右)?)?"
        f"(?:[在于](?P<place>{name}))?(?:由(?P<last_agent>{name}))?"
        f"(?:正式|首次|最初|最早|公开|被|所)*(?P<verb>{_listed('once')})"
        f"(?:(?P<preposition>[于在])约?(?: ?(?P<last_date>{DATE}+)的?)?(?P<last_place>{name})?)?"
        f"(?:的[^，,的{DATE}{AMOUNT}]{{0,4}}?(?:{kind})|的)?"
    )


@cache
def constructions() -> dict[str, re.Pattern[str]]:
    subject = f"(?P<subject>(?:[我你他她它]|[^，,是{DATE}]{{2,60}}?)??)[，,]?"
    adverbs = f"(?:{_listed('adverbs')}|{_listed('negations')}|{DATE}++(?=[^{DATE}]*{AMOUNT})){{0,4}}"
    rough = "(?:大约|大概|将近|接近|超过|不到|至少|约|近|逾)?"
    amount = f"{rough}[是为有达]?到?{rough} ?(?P<object>{AMOUNT}++) ?"
    listed = f"(?P<listed>{_listed('attributes')})"
    patterns = {
        "once": _once(subject),
        "measure": f"{subject}的?{adverbs}(?:有|位于)?(?P<predicate>{_listed('measures')})"
        f"{adverbs}{amount}(?:人|左右|以上|处)*",
        "dwelling": f"{rough}有?{rough} ?(?P<object>{AMOUNT}++) ?名?(?:人|居民)?(?P<predicate>居住|生活)[在于]"
        "(?P<subject>[^，,]{2,30})",
        "count": f"{subject}{adverbs}(?P<verb>拥有|住着|居住着|有|){amount}(?P<noun>[^，,的{AMOUNT}]{{0,6}})",
        "taken_as": f"{subject}[以把将](?P<object>[^，,]{{2,30}}?)[作定]?为其?(?P<predicate>[^，,{TITLE}]{{2,6}})",
        "attribute": f"(?P<subject>[^，,是]{{0,60}}?)"
        f"(?:的?{listed}|的(?P<predicate>[^，,的是{TITLE}{DATE}]{{2,8}}?)){adverbs}"
        "(?P<link>(?<![认因成作称行])[是为]|设在|位于|设于|在|叫|(?:[由从][^，,]{1,12}?)?[换改][成为到])"
        " ?(?P<object>[^，,]+?)了?",
        "holder": f"(?P<object>[^，,是]{{1,40}}?){adverbs}是(?P<subject>[^，,一]{{1,30}}?)"
        f"(?:的(?P<predicate>[^，,的]{{2,6}})|{listed})",
        "agent": f"{subject}是?(?<![自理缘])由(?P<object>[^，,]{{2,30}}?)所?(?P<predicate>[^，,的{ASIDE}]{{2}})的?",
        "located": f"{subject}{adverbs}(?:从[^，,]{{2,12}}?)?(?P<predicate>{_listed('located')})"
        "[过了]?(?P<object>[^，,]+?)了?",
        "copula": f"{subject}{adverbs}(?P<predicate>是)(?P<object>.+)",
        "at": f"{subject}{adverbs}(?P<predicate>在)(?P<object>[^，,]{{2,12}})",
        "towards": f"{subject}{adverbs}(?<![现正存实针反绝面])(?P<link>[在对])(?P<object>[^，,的]{{1,20}}?)"
        f"{adverbs}(?P<predicate>[^，,]{{2}})了?",
    }
    return {name: re.compile(pattern) for name, pattern in patterns.items()}
