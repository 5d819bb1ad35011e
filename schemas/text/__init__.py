"""Text as people save and type it, whatever it is about."""
