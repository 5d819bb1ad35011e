"""From a match's events to its steps and tables, and who may see which."""
