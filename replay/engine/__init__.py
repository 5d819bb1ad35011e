"""The computer as a player: dealing, evaluation, search and simulated matches."""
