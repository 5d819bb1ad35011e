"""The organiser's corrections that reach many matches: errata and labels."""
