"""Tests on other people's real captures, which are kept outside the project."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

SHARED = Path(__file__).parents[3] / "shared"


class Replay:
    def __init__(self, url):
        self.url = url
        self._origin = url.split("/ershoufang")[0]
        self._defaults = self._ask("_set", b"")

    def set(self, **options):
        """Change the portal's behaviour, and clear its log."""
        query = "&".join(f"{name}={value}" for name, value in (self._defaults | options).items())
        self._ask(f"_set?{query}", b"")

    def log(self):
        return self._ask("_log")

    def truth(self):
        return self._ask("_truth")

    def _ask(self, route, body=None):
        with build_opener(ProxyHandler({})).open(f"{self._origin}/{route}", body) as reply:
            return json.load(reply)


@pytest.fixture(scope="session")
def corpus():
    if not (SHARED / "corpus").is_dir():
        pytest.skip("the corpus of real pages isn't beside the checkout")
    return SHARED / "corpus"


@pytest.fixture(scope="session")
def replay_server(corpus):
    command = [sys.executable, str(SHARED / "tools" / "replay_portal.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Replay(server.stdout.readline().strip())
        finally:
            server.kill()


@pytest.fixture
def replay(replay_server):
    replay_server.set()
    return replay_server
