"""A match told to others: captions, the history of corrections, and the replay JSON."""
