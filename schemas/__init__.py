"""The forms of Kifuda's data: actions, events, cards and sheets.

Only the names in `__all__` are public.
"""

from schemas.wording.refusals import Refusal

__all__ = ["Refusal"]
