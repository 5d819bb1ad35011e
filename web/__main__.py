"""`python -m web` is the `kifuda` command."""

from web.cli import main

if __name__ == "__main__":
    main()
