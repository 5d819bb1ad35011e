import json

from recorder.demo.shipped import shipped
from replay.analysis.review import SeatJson


def test_the_demos_reviews_have_every_key_of_a_seat():
    """If this fails, run `python -m tests.training.demo`."""
    reviews = map(json.loads, shipped().reviews.values())
    seats = [seat for review in reviews for seat in review["seats"].values()]
    assert seats and not {key for seat in seats for key in SeatJson.__required_keys__ - set(seat)}
