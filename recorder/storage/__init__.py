"""The SQLite file, its table of events and its access keys. It knows no game."""
