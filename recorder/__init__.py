"""What is kept: the log, its projections, and the commands that write to it.

Nothing here is public: programs reach a log through the `kifuda` command or the HTTP API.
"""

__all__: list[str] = []
