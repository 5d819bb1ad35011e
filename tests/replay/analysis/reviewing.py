"""Quick reviews of short sheets."""

from replay import read_matches, review
from tests.sheets import sheet


def reviewed(lines, header="", game="kds"):
    return review(next(read_matches(sheet(game, lines, header))), "quick").json()


def decision(found, line, seat="A"):
    return next(d for d in found["decisions"] if (d["line"], d["seat"]) == (line, seat))


def graded(found):
    return [each["line"] for each in found["decisions"] if each["grade"]]


def causes(found):
    return {each["line"]: each["code"] for each in found["not_judged"]}
