"""Holds a request's body to the limits on its size and its nesting."""

import json
from typing import IO, Any, cast

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import cached_property
from werkzeug.wsgi import LimitedStream, get_input_stream

from schemas import limits
from schemas.wording.refusals import Refusal


class _Chunks(LimitedStream):
    """Refuses a chunked body past the limit. Werkzeug would cut it short without a word."""

    def readinto(self, buffer: bytearray) -> int | None:  # type: ignore[override]
        count = super().readinto(buffer)
        if self.is_exhausted:
            raise RequestEntityTooLarge
        return count


class BoundedRequest(Request):
    @cached_property
    def stream(self) -> IO[bytes]:
        limit = self.max_content_length
        if limit is not None and "wsgi.input_terminated" in self.environ:
            if (self.content_length or 0) > limit:
                raise RequestEntityTooLarge
            return cast(IO[bytes], _Chunks(self.input_stream, limit + 1, is_max=True))
        return get_input_stream(self.environ, max_content_length=limit)


def read_json(content: bytes) -> Any:
    too_deep = Refusal("nested-too-deep", limit=limits.NESTING)
    try:
        document = json.loads(content)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal("not-json") from None
    level = [document]
    for _ in range(limits.NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return document
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    raise too_deep
