"""Limits on input, all far above real use. Input past a limit is refused with a message."""

# Bytes in a text file. An export of events is read a line at a time, and can be larger.
FILE_BYTES = 200_000_000
REQUEST_BYTES = 2_000_000  # Bytes in an HTTP request.
UPLOAD_BYTES = 4_000_000_000  # Bytes in a log or an export that is sent to the Data page.
# Bytes in a workbook once unpacked, without its pictures, or in a download that a player reads in.
WORKBOOK_BYTES = 20_000_000
PHOTO_BYTES = 2_000_000  # Bytes in a photo of a card, once the page has shrunk it.
PHOTO_PIXELS = 4_000_000  # Pixels in a photo of a card.
SET_BYTES = 50_000_000  # Bytes in a set of cards with its photos, unpacked.
SET_PHOTOS = 1_000  # Photos in one set of cards.
LINK_LENGTH = 30_000  # Characters in a match's link, after `KF1.`.
LINK_BYTES = 200_000  # Bytes in the sheet of a match's link, unpacked.
LINK_STEPS = 1_000  # Steps in a match's link.
NESTING = 32  # Levels of brackets in JSON or TOML.
LINE_LENGTH = 8_000  # Characters in a line.
NAME_LENGTH = 100  # Characters in a name.
NOTE_LENGTH = 2_000  # Characters in a note, or in a card's text.
KEY_LENGTH = 64  # Characters in a request's `key`.
# Different wrong keys from one address, after which its guesses get 429. Valid links still work.
WRONG_KEYS = 20
WRONG_KEY_SECONDS = 300  # How long each wrong key counts.
SIGN_INS = 1_000  # Browsers that one link or table code signs in.
STEPS = 5_000  # Steps in a match. Its stream can hold ten times as many events.
MISSED_TURNS = 200  # Turns in one catch-up.
VIDEO_SECONDS = 86_400  # The latest time in a video that a step can have.
NOTES = 5_000  # Notes in a match.
DECK_SIZE = 200  # Cards in a deck.
CARDS = 5_000  # Cards in a file or a catalogue.
CELLS = 2_000_000  # Cells that the sheets of a workbook span, together.
ROWS = 100_000  # Rows in a table or a list.
PROBLEMS = 200  # Faults in a sheet or a deck list, after which reading stops.
PLAYERS = 1_024  # Players in a tournament or a list.
SEASON_EVENTS = 200  # Tournaments in a season.
STREAM_DELAY_SECONDS = 600  # The longest `?delay=` of a match's stream page.
NUMBER = 9_999  # A number on a card, in a script or in an adjustment.
JUDGED_IN_PLAY = 24  # Cards in play on a table that the engine searches.
REVIEWS_WAITING = 32  # Reviews in the server's queue.
TRIED_STEPS = 400  # Steps in a tried line.
SEARCH_SECONDS = 5  # The time for a hint, or for the engine's reply.
STUDIES_WAITING = 16  # Tried moves and other heavy reads that are under way.
# Lines and private notes that one writer has on one match, apart from those put away.
VARIATIONS = 200
TRIALS_WAITING = 8  # Trials that are running or waiting.
OWN_TRIALS_WAITING = 3  # Trials of one reader that are running or waiting.
TRIALS_KEPT = 30  # Trials kept for one reader, or for all visitors together. The oldest goes.
TRIAL_DECKS = 16  # Decks in a trial, and also its opponents.
TRIAL_SECONDS = 3_600  # The time given to `kifuda trial`.
# Bytes in a downloaded match, past which its saved lines are kept as text only.
COPY_BYTES = 500_000
SCRIPT_DEPTH = 4  # Levels of nested effects in a card's script.
SCRIPT_EFFECTS = 20  # Effects in one list of a card's script.
DEVICES = 12  # One player's devices.
MATCHES_A_DAY = 100  # Matches that one player starts.
WRITES_A_MINUTE = 600  # One player's changes.
BYTES_A_DAY = 200_000_000  # Bytes that one player sends, photos included.
PLAYERS_REQUEST_BYTES = 200_000  # Bytes in a player's request, unless it is a photo.
PLAYERS_DECKS = 200  # One player's decks.
# Cards that one player adds to a catalogue, and changes of one player or scorer that wait for the
# organiser. Further ones stay in their matches.
PLAYERS_CARDS = 300
# Time spent on tried moves, heavy downloads and matches' links, for one player, link or address.
ENGINE_SECONDS_A_MINUTE = 20
OWN_REVIEWS_WAITING = 6  # Reviews that one player, link or address has in the queue.
# Effects that one action sets off. Only scripts that call each other for ever reach it.
EFFECTS_PER_ACTION = 1_000
