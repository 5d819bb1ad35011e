"""Match history and statistics, read from the projections. No match is replayed for them."""
