"""What the host makes available. Shared code asks nothing else about where it runs."""

from typing import NamedTuple


class Available(NamedTuple):
    """A server has everything here, and the phone edition has nothing."""

    # Other people's devices can reach the application. Without them nobody signs in: whoever holds
    # this device is the log's owner, who may do everything and is also a player.
    other_devices: bool = True
    folders: bool = True  # The log lies in a folder that people can open, with backups beside it.
    image_library: bool = True  # Without one, the browser must make a photo as small as it is kept.

    @property
    def lacking(self) -> list[str]:
        return [name for name, is_there in self._asdict().items() if not is_there]


EVERYTHING = Available()
NOTHING = Available(other_devices=False, folders=False, image_library=False)

# For each blueprint, the route functions that need something, or "*" for all of them.
_NEED_OTHER_DEVICES = {
    "api_invitations": "*",
    "api_links": "*",
    "api_matches": "confirm_match share",
    "api_players": "*",
    "api_seasons": "*",
    "api_secrets": "*",
    "api_tournaments": "*",
    "connecting": "*",
    "installing": "*",
    "inviting": "*",
    "players": "version take_all",
    "seasons": "*",
    "showing": "embed stream stream_state table_stream",
    "signing_in": "*",
    "tournaments": "*",
    "upkeep": "read_back preview_event merge_event",
}
_NEED_FOLDERS = {
    "upkeep": "index which_log save_backup backup restore_listed restore_upload import_listed",
}


def lacking_for(endpoint: str, available: Available) -> str:
    """The code of the refusal if that route needs what is not available, or an empty string."""
    blueprint, _, name = endpoint.partition(".")
    for is_there, routes, code in (
        (available.other_devices, _NEED_OTHER_DEVICES, "needs-other-devices"),
        (available.folders, _NEED_FOLDERS, "needs-folders"),
    ):
        if not is_there and {"*", name} & set(routes.get(blueprint, "").split()):
            return code
    return ""
