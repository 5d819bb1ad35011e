"""From typed lines and corrections to events, and from a match back to a sheet."""
