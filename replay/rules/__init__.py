"""The table, the reducer, and the rules that every game shares."""
