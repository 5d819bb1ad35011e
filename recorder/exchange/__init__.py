"""What comes into a log from outside, and its export: sheets, other logs and conflicts."""
