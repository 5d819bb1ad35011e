"""What can be worked out from a match: hands, chances, missed wins and tallies."""
