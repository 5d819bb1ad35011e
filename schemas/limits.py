"""Limits on input, all far above real use. docs/operations.md lists them."""

FILE_BYTES = 200_000_000
REQUEST_BYTES = 2_000_000
UPLOAD_BYTES = 4_000_000_000
WORKBOOK_BYTES = 20_000_000  # Unpacked, without its pictures.
PHOTO_BYTES = 2_000_000  # As it is sent: the page shrinks a photo first.
PHOTO_PIXELS = 4_000_000
NESTING = 32
LINE_LENGTH = 8_000
NAME_LENGTH = 100
NOTE_LENGTH = 2_000
KEY_LENGTH = 64
WRONG_KEYS = 20
WRONG_KEY_SECONDS = 300
SIGN_INS = 1_000  # Browsers signed in by one link or table code.
STEPS = 5_000
NOTES = 5_000  # In one match.
DECK_SIZE = 200
CARDS = 5_000
CELLS = 2_000_000
ROWS = 100_000
PROBLEMS = 200
PLAYERS = 1_024
NUMBER = 9_999
JUDGED_IN_PLAY = 24  # Cards, on a table that the engine is to search.
REVIEWS_WAITING = 32
TRIED_STEPS = 400
SEARCH_SECONDS = 5
STUDIES_WAITING = 16
VARIATIONS = 200  # Of one match, by one writer.
TRIALS_WAITING = 4
COPY_BYTES = 500_000
SCRIPT_DEPTH = 4
SCRIPT_EFFECTS = 20
# Of one player. The engine's two hold for each stranger's address too.
DEVICES = 12
MATCHES_A_DAY = 100
WRITES_A_MINUTE = 600
BYTES_A_DAY = 200_000_000
PLAYERS_REQUEST_BYTES = 200_000
PLAYERS_DECKS = 200
PLAYERS_CARDS = 300
ENGINE_SECONDS_A_MINUTE = 20
OWN_REVIEWS_WAITING = 6
# Effects that one action may set off. Only scripts that call each other for ever reach it.
EFFECTS_PER_ACTION = 1_000
