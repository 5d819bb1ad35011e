"""Short finished matches with a plain mistake in them, and ways to wait for their reviews."""

from tests.server import wait_until
from tests.sheets import sheet

# Aoi has a win in hand at step 8, teaches the wrong lesson, and loses.
KDS = sheet(
    "kds",
    """
    A start
    A set academic > 10
    A set skill > 15
    B set skill > 18
    B set academic > 10
    A holds 金野, 長尾
    A play 金野
    A academic 金野
    A end
    B play 長尾
    """,
)
# Haru has no life left. Aoi passes the last attack up, and then concedes.
UMI = sheet(
    "umi",
    """
    A move サメ > deck > sea
    A end
    B end
    B move ? > deck > friends
    B move ? > deck > friends
    A draw
    A end
    A concede
    """,
    "card: サメ, 5\ncard: イワシ, 1\nsize B: 8",
)


def awaited(client, path):
    wait_until(lambda: client.get(path).status_code != 202, path)
    return client.get(path)


def study_of(client, match):
    return awaited(client, f"/_ui/matches/{match}/study").json
