"""The app's random numbers, from which every shuffle of a match follows."""

from schemas.model.cards import Card

_LOW_32 = 0xFFFFFFFF


class Mulberry32:
    """The public-domain generator of that name."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _LOW_32

    def output(self) -> int:
        self._state = mixed = (self._state + 0x6D2B79F5) & _LOW_32
        mixed = (mixed ^ mixed >> 15) * (mixed | 1) & _LOW_32
        mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61) & _LOW_32
        return mixed ^ mixed >> 14

    def below(self, limit: int) -> int:
        return self.output() * limit >> 32

    def shuffle(self, cards: list[Card]) -> None:
        for place in range(len(cards) - 1, 0, -1):
            other = self.below(place + 1)
            cards[place], cards[other] = cards[other], cards[place]
