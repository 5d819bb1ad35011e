"""The match sheet and its lines, read and written."""
