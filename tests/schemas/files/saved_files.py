"""Files as people's programs saved them. The names and pictures in them are invented."""

from pathlib import Path

SAVED = Path(__file__).with_name("saved")


def saved(name):
    return (SAVED / name).read_bytes()
