"""How long the randomised tests run. KIFUDA_FUZZ=N runs them N times as long, on new examples."""

import os

from hypothesis import HealthCheck, settings

TIMES = int(os.environ.get("KIFUDA_FUZZ", 1))


def examples(count):
    return settings(
        max_examples=count * TIMES,
        derandomize=TIMES == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
