"""Turns verdicts into words: better lines, reasons, habits and each seat's lesson."""
