"""Fits the matches that one copy of a pairing logged into the version of it that counts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from recorder.store import Store
from recorder.streams.tournaments import result_of
from replay.match.replayed import ReplayedMatch
from replay.study.marks import step_outlines
from replay.tournaments.outcomes import are_decisive
from replay.tournaments.state import Pairing, Tournament
from schemas.model.header import Result

_SCORELESS = ("no-show", "forfeit", "double-loss")
_ALIKE = 0.75


@dataclass
class Fitting:
    """What becomes of the other version's logged matches."""

    results: dict[str, Result]  # Of the kept version's matches that have moves, and those that fit.
    unlogged: dict[str, Result]  # Of its matches that have only a result, and are still needed.
    fitted: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)  # Those of `fitted` that get no result.
    repeated: list[str] = field(default_factory=list)  # Second records of the kept one's matches.
    contradicting: list[str] = field(default_factory=list)


def _look_alike(one: ReplayedMatch, other: ReplayedMatch) -> bool:
    """Whether two records may be of one match: most of the shorter one's steps are in both."""
    ours, theirs = step_outlines(one), step_outlines(other)
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _ALIKE * min(len(ours), len(theirs))


def fit_logged(
    store: Store, tournament: Tournament, kept: Pairing, dropped: Pairing, is_chosen: bool
) -> Fitting:
    """Stores nothing. Once the organiser has chosen, results that the other report gave can go."""
    matches = {each: store.matches.get(each) for each in (*kept.matches, *dropped.matches)}
    results = {m: result for m in matches if (result := result_of(tournament, kept, matches[m]))}
    own = {each: results[each] for each in kept.matches if each in results}
    fitting = Fitting(
        {each: result for each, result in own.items() if matches[each].frames},
        {each: result for each, result in own.items() if not matches[each].frames},
    )
    unmatched = [m for m in kept.matches if matches[m].frames and m not in dropped.matches]
    others = [m for m in dropped.matches if matches[m].frames and m not in kept.matches]
    takes_more = kept.ending in ("", *_SCORELESS)
    for match in sorted(others, key=lambda each: each not in results):
        result = results.get(match)
        alike = [each for each in unmatched if _look_alike(matches[each], matches[match])]
        same = [each for each in unmatched if not result or _same_winner(results, each, result)]
        played = [*fitting.results.values(), *fitting.unlogged.values()]
        has_room = takes_more and not are_decisive(tournament.settings, played)
        twin = next((each for each in alike if each in same), None)
        if not twin and result and _take_place(fitting, match, result):
            continue
        if not twin and result and has_room and not alike:
            fitting.fitted.append(match)
            fitting.results[match] = result
        elif twin := twin or (next(iter(same), None) if result else None):
            unmatched.remove(twin)
            fitting.repeated.append(match)
        elif not result or (
            is_chosen and match in dropped.gave and not matches[match].table.result
        ):
            _fit_unfinished(fitting, match)
        else:
            fitting.contradicting.append(match)
    return fitting


def _same_winner(results: Mapping[str, Result], match: str, result: Result) -> bool:
    return match in results and results[match].winner == result.winner


def _take_place(fitting: Fitting, match: str, result: Result) -> bool:
    """A logged match takes the place of one that has only the same result."""
    for unlogged in fitting.unlogged:
        if _same_winner(fitting.unlogged, unlogged, result):
            del fitting.unlogged[unlogged]
            fitting.fitted.append(match)
            fitting.results[match] = result
            return True
    return False


def _fit_unfinished(fitting: Fitting, match: str) -> None:
    """It is given a result only if the score leaves no doubt who won it."""
    if len({result.winner for result in fitting.unlogged.values()}) == 1:
        _take_place(fitting, match, next(iter(fitting.unlogged.values())))
    else:
        fitting.fitted.append(match)
        fitting.undecided.append(match)
