"""The site runs on a 24 MB filesystem that only it can see, and that is gone when the test ends."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import requests

from tests.deploy.cluster import Cluster
from tests.faults.players import Players
from tests.faults.reckoning import assert_nothing_lost_or_doubled
from tests.support.servers import ROLLBOOK, free_port

PRIVATELY = ["unshare", "--map-root-user", "--mount"]
SERVE = (
    'mount -t tmpfs -o size=24m,mode=700 small "$ROLLBOOK_DATA" && cp -a "$0/." "$ROLLBOOK_DATA" && exec "$@"'
)

pytestmark = pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run([*PRIVATELY, "true"]).returncode != 0,
    reason="needs Linux's user namespaces",
)


@pytest.mark.parametrize("rounds", [1, pytest.param(10, marks=pytest.mark.long)])
def test_a_full_disk_refuses_posts_and_serves_pages_until_there_is_room(table, env, tmp_path, rounds):
    data, small = table.site.settings.data, tmp_path / "small"
    small.mkdir()
    cookies = {"rollbook": table.ann.browser.get_cookie("rollbook").value}
    table.site.close()
    with Cluster(table.site, env | {"ROLLBOOK_DATA": str(small)}, tmp_path) as cluster:
        port = cluster.ports["site"] = free_port()
        cluster.add(
            "site", *PRIVATELY, "sh", "-c", SERVE, data, ROLLBOOK, "serve", "--processes", 1, "--port", port
        )
        cluster.wait_for("site")
        # An open folder keeps the filesystem alive, and within this process's reach.
        held = os.open(f"/proc/{cluster.processes['site'].pid}/root{small}", os.O_RDONLY)
        cluster.callback(os.close, held)
        inside = Path(f"/proc/self/fd/{held}")
        assert shutil.disk_usage(inside).total == 24 * 2**20

        with Players(table, [cluster.url("site")]).posting() as players:
            for _ in range(rounds):
                players.get_through()
                with pytest.raises(OSError, match="No space"):
                    (inside / "filler").write_bytes(bytes(24 * 2**20))
                players.meet(503)
                page = requests.get(f"{cluster.url('site')}/threads/{table.thread}", cookies=cookies)
                assert (page.status_code, "Post " in page.text) == (200, True)
                (inside / "filler").unlink()
            players.get_through()
        assert cluster.stop("site") == [0]
        assert "disk is full" in cluster.output("site")
        for file in data.glob("*.sqlite*"):
            file.unlink()
        for file in inside.glob("*.sqlite*"):
            shutil.copy(file, data)
    assert_nothing_lost_or_doubled(players)
