"""A reader and writer for each kind of stream in the log."""
