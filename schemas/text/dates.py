"""Dates, as they are typed in Japanese and English."""

import datetime
import re

from schemas.text.punctuation import Span
from schemas.text.spelling import fold
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988}  # The year before each one's first.
_DATE = re.compile(
    rf"(?:([0-9]{{4}})|({'|'.join(_ERAS)})\.?(元|0?[1-9]|[1-9][0-9]))[-/.年]"
    r"([0-9]{1,2})[-/.月]([0-9]{1,2})日?(?:\(.{1,9}\))?"
)


def read_date(text: str) -> str:
    found = _DATE.fullmatch(Span.of(fold(text)).mask)
    try:
        if found:
            plain, era, nth, month, day = found.groups()
            year = _ERAS[era] + int(nth.replace("元", "1")) if era else int(plain)
            return datetime.date(year, int(month), int(day)).isoformat()
    except ValueError:
        pass
    raise Refusal("bad-date", text=excerpt(text))
