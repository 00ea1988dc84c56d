import subprocess
import sys

from tests.support.servers import environment

PROGRAM = """
import sys
from forum.hosting.running.loading import load_all
from rules.registry import SYSTEMS

load_all()
loaded = set(sys.modules)
list(SYSTEMS.values())
print(sorted(set(sys.modules) - loaded))
"""


def test_the_server_loads_every_system_before_it_forks(tmp_path):
    """Or each process has a copy of its own, and after an upgrade of the files, one of another release."""
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=environment(tmp_path), capture_output=True)
    assert done.stdout == b"[]\n"
