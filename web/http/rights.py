"""The table of rights: who may use each route. A route that it does not name is refused.

Each route has one right, so a new kind of key widens a right's test. authorisation.py enforces the
table, and docs/hosting.md has it in words. What a reader is then shown of a match is decided by
replay/match/audience.py, and what a player may change in one by recorder/recording/seats.py.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from flask import request

from replay.match.audience import PUBLIC
from web.http.keys import holders, player_key
from web.http.readers import audience, is_member, is_organiser
from web.http.site import site


class Right(NamedTuple):
    name: str
    is_held: Callable[[], bool]  # Whether the sender of the current request has it.
    routes: Mapping[str, str]  # For each blueprint, its route functions, separated by spaces.
    refusal: str = "not-your-match"  # The error code for a sender whose key lacks this right.
    # Whether its POSTs change the log. Only those get the same-site check and the write limits.
    has_writes: bool = True
    is_rate_limited: bool = True
    needs_log: bool = True  # False for routes that must work while the log cannot be read.
    is_players_only: bool = False  # A stranger is then told to get an invitation, not to sign in.


def may_read() -> bool:
    """Tell whether the sender may browse the site: anyone, unless it is for members only."""
    return not site().hosting.members or is_member()


def may_watch(match_id: str) -> bool:
    return may_read() or site().store.access.is_shared(match_id)


RIGHTS = (
    Right(
        "enter",
        lambda: True,
        {
            "api_match_links": "preview",
            "files": "versioned",
            "installing": "manifest worker offline icon",
            "match_links": "opening",
            "replays": "plotly",
            "signing_in": "enter invitation check_invitation join",
            "upkeep": "which_log",
        },
        needs_log=False,
    ),
    Right(
        "watch",
        lambda: may_watch((request.view_args or {})["match_id"]),
        {
            "api_corrections": "read",
            "api_match_links": "read",
            "api_matches": "read",
            "api_reviews": "review",
            "api_variations": "index try_line",
            "replays": "replay replay_data sheet as_json",
            "showing": "public embed stream stream_state",
            "studying": "study holdable copy_progress as_page",
        },
        has_writes=False,
    ),
    Right(
        "read",
        may_read,
        {
            "api-docs": "openapi_json",
            "api_cards": "read check_set",
            "api_decks": "index read check",
            "api_matches": "index",
            "api_seasons": "index read",
            "api_statistics": "read",
            "api_tournaments": "index read",
            "cards": "index export",
            "deck_advice": "swaps hands strength",
            "decks": "index new edit as_text",
            "matches": "index decode_file",
            "photos": "show",
            "seasons": "page version",
            "showing": "table_stream",
            "signing_in": "status",
            "statistics": "overview cards card decks players player progress"
            " player_sheets player_file",
            "tournaments": "index public version player as_csv",
            "trials": "index page figures start start_chosen steer",
            "uploads": "columns players",
        },
        has_writes=False,
    ),
    Right("sign out", lambda: bool(holders()), {"signing_in": "leave"}, is_rate_limited=False),
    Right(
        "record",
        lambda: audience() != PUBLIC and may_read(),
        {
            "api_catching_up": "store check",
            "api_corrections": "store check take_back bring_back note erase",
            "api_match_links": "apply",
            "api_matches": "append",
            "api_secrets": "open_secrets",
            "api_tournaments": "begin report",
            "photos": "add_at_table",
            "recording": "record state play_again cards lines stored",
            "rounds": "round_of",
            "tournaments": "at_table",
        },
    ),
    Right(
        "annotate",
        lambda: audience() != PUBLIC or bool(player_key()),
        {"api_variations": "save make_void"},
    ),
    Right(
        "vouch",
        lambda: is_organiser() or bool(audience().seat),
        {
            "api_corrections": "make_void",
            "api_matches": "confirm_match share",
            "practice": "table state move",
        },
    ),
    Right(
        "start",
        lambda: is_organiser() or bool(player_key()),
        {
            "api_decks": "save make_void",
            "api_match_links": "create",
            "api_matches": "create",
            "practice": "index start puzzles puzzle_list puzzle",
            "recording": "new",
        },
        "needs-invitation",
    ),
    Right(
        "own",
        lambda: bool(player_key()),
        {
            "api_players": "read add_device rename_device sign_out_device enter leave",
            "api_secrets": "choose",
            "players": "home version progress take_all",
            "upkeep": "read_back",
        },
        "needs-invitation",
        is_players_only=True,
    ),
    Right(
        "organise",
        is_organiser,
        {
            "api_cards": "save load_set merge fix make_void proposals decide",
            "api_imports": "store",
            "api_invitations": "index create invite_list replace revoke",
            "api_links": "index create revoke",
            "api_seasons": "begin change",
            "api_statistics": "rename merge label unlabel",
            "api_tournaments": "found read_board configure enter_many enter_one revise drop"
            " propose pair unpair make_void clock finish",
            "cards": "history",
            "connecting": "index arrived choose switch",
            "copies": "index save",
            "inviting": "index",
            "matches": "importing",
            "owner": "home licences give_name claim sit",
            "photos": "put remove",
            "recording": "deck_of_player",
            "tournaments": "run codes revoke publish review_for_publishing",
            "upkeep": "index save_backup backup restore_listed restore_upload import_listed"
            " import_upload preview_event merge_event accept_lost_events"
            " export check other_version settle",
        },
        "organiser-only",
    ),
)
RIGHT_OF = {  # By Flask's endpoint name.
    f"{blueprint}.{name}": right
    for right in RIGHTS
    for blueprint, names in right.routes.items()
    for name in names.split(" ")
}
