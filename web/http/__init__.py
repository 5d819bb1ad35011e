"""What every request goes through: the open log, rights, limits, errors and caching."""
