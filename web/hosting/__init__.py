"""Running the site as a process, and the launcher that starts it."""
