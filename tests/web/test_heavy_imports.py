"""Starting the site and recording a match must work where no heavy library can be imported."""

import subprocess
import sys

HEAVY = [
    *("PIL", "granian", "multiprocessing", "numpy", "openpyxl", "openskill", "pandas", "plotly"),
    *("python_calamine", "rich", "rustworkx", "segno", "waitress", "xlsxwriter"),
]
# They are blocked, not looked for afterwards, since sqlite-utils loads numpy wherever it finds it.
SCRIPT = f"""
import sys
sys.modules.update(dict.fromkeys({HEAVY}))
from web import create_app

client = create_app(sys.argv[1], key="k").test_client()
client.environ_base["HTTP_AUTHORIZATION"] = "Bearer k"
sheet = "game: kds\\nid: m1\\nA: Aoi\\nB: Haru\\nfirst: A\\n\\nA start"
head = client.post("/api/matches", json=dict(key="1", sheet=sheet)).json["head"]
tap = dict(key="2", head=head, line="A end")
print(client.get("/matches/m1/record").status_code)
print(client.post("/api/matches/m1/events?include=recorder", json=tap).status_code)
print(client.get("/_ui/matches/m1/recorder").status_code)
"""


def test_the_site_starts_and_takes_a_tap_without_any_heavy_library(log_path):
    done = subprocess.run([sys.executable, "-c", SCRIPT, log_path], capture_output=True, text=True)
    assert done.stdout.split() == ["200", "201", "200"], done.stderr
