"""The engine's work in the background: reviews of matches, and trials of decks."""
