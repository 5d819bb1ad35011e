"""Limits on input, all far above real use. docs/operations.md lists them."""

FILE_BYTES = 200_000_000
REQUEST_BYTES = 2_000_000
UPLOAD_BYTES = 4_000_000_000
PHOTO_BYTES = 20_000_000
PHOTO_PIXELS = 64_000_000
NESTING = 32
LINE_LENGTH = 8_000
NAME_LENGTH = 100
NOTE_LENGTH = 2_000
KEY_LENGTH = 64
WRONG_KEYS = 20
WRONG_KEY_SECONDS = 300
STEPS = 5_000
DECK_SIZE = 200
CARDS = 5_000
CELLS = 2_000_000
ROWS = 100_000
PROBLEMS = 200
PLAYERS = 1_024
NUMBER = 9_999
JUDGED_IN_PLAY = 24  # Cards, on a table that the engine is to search.
REVIEWS_WAITING = 32
SCRIPT_DEPTH = 4
SCRIPT_EFFECTS = 20
# Effects that one action may set off. Only scripts that call each other for ever reach it.
EFFECTS_PER_ACTION = 1_000
