"""Reviews of stored matches: worked out in another process, and kept beside the log."""
