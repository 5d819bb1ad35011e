"""Asking a writer before a change does more than they may have meant."""

import hashlib
from dataclasses import dataclass, field

from schemas.wording.messages import Message, say
from schemas.wording.refusals import Problem, Refusal


class ConsentNeeded(Refusal):
    """Its problems after the first are the consequences, and its `confirm` accepts them."""


@dataclass
class Consent:
    """Gathers one write's consequences. It is rolled back unless just those were accepted."""

    accepted: str
    consequences: list[Message] = field(default_factory=list)

    def check(self) -> None:
        digest = hashlib.blake2b(repr(self.consequences).encode(), digest_size=8).hexdigest()
        if self.consequences and digest != self.accepted:
            refusal = ConsentNeeded.of(map(Problem, [say("needs-confirming"), *self.consequences]))
            refusal.details = {"confirm": digest}
            raise refusal
