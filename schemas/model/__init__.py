"""The things that are stored: actions, cards, decks, headers and events."""
