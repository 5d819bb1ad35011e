"""Users' other files: card sets, deck lists, player lists and results."""
