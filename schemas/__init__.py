"""What things look like: actions, events, cards and sheets.

The names in `__all__` are public. Modules that begin with an underscore are private to Kifuda.
"""

from schemas.wording.refusals import Refusal

__all__ = ["Refusal"]
