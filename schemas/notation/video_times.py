"""A step's time in a video of the match, which is kept in seconds, to a tenth."""

import re

from schemas import limits
from schemas.text.typed import excerpt
from schemas.wording.refusals import Refusal

_TIME = re.compile(r"[0-9]{1,5}(?::[0-5][0-9]){0,2}(?:\.[0-9]{1,3})?")


def to_a_tenth(seconds: float) -> float:
    return round(seconds * 10) / 10


def read_video_time(text: str) -> float:
    """The seconds in a time such as `83`, `1:23.4` or `1:02:03`."""
    if _TIME.fullmatch(text):
        seconds = 0.0
        for part in text.split(":"):
            seconds = 60 * seconds + float(part)
        if seconds <= limits.VIDEO_SECONDS:
            return to_a_tenth(seconds)
    raise Refusal("bad-video-time", text=excerpt(text), hours=limits.VIDEO_SECONDS // 3600)


def write_video_time(seconds: float) -> str:
    """A time as a video player shows it, with its tenth unless that is 0."""
    whole, tenth = divmod(round(seconds * 10), 10)
    minutes, second = divmod(whole, 60)
    hour, minute = divmod(minutes, 60)
    clock = f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
    return f"{clock}.{tenth}" if tenth else clock
