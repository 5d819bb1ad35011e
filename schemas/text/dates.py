"""Dates, as they are typed in Japanese and English."""

import datetime
import re

from schemas.text.punctuation import Span
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_DATE = re.compile(r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?(?:\(.{1,9}\))?")


def read_date(text: str) -> str:
    found = _DATE.fullmatch(Span.of(fold(text)).mask)
    try:
        if found:
            return datetime.date(*map(int, found.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal("bad-date", text=excerpt(text))
