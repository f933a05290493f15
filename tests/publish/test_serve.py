"""`scarbook serve`, as an author uses it."""

import re
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from support import scarbook, write_pack

PACK = "pack: {id: home, extends: ../base, description: %s}"
BASE = "pack: {id: base, description: %s}"


@pytest.fixture
def serve(tmp_path):
    """Starts the command on the pack in `home`, and gives its port."""
    started = []

    def start():
        command = [sys.executable, "-m", "scarbook", "serve", "--port", "0"]
        started.append(subprocess.Popen(command, cwd=tmp_path / "home", stdout=subprocess.PIPE))
        ports = (re.search(rb"http://127\.0\.0\.1:(\d+)/", line) for line in started[0].stdout)
        return int(next(filter(None, ports))[1])

    yield start
    started[0].terminate()
    started[0].communicate()


def test_an_open_page_follows_saves_and_survives_a_broken_one(page, serve, tmp_path):
    write_pack(tmp_path / "base", BASE % "Foundations.")
    write_pack(tmp_path / "home", PACK % "First draft., <b>nonsense</b>: 1")
    page.goto(f"http://127.0.0.1:{serve()}/")

    def shows(text):
        expect(page.locator("body")).to_contain_text(text, timeout=30_000)

    shows("<b>nonsense</b>")
    write_pack(tmp_path / "home", PACK % "Second draft.")
    shows("Second draft.")
    write_pack(tmp_path / "base", BASE % "Firmer foundations.")
    shows("Firmer foundations.")
    write_pack(tmp_path / "home", PACK % "[")
    shows("pack.yaml:1")
    write_pack(tmp_path / "home", PACK % "Third draft.")
    shows("Third draft.")
    assert [path.name for path in (tmp_path / "home").iterdir()] == ["pack.yaml"]


def test_it_answers_only_to_its_own_name_and_keeps_its_port(serve, tmp_path):
    write_pack(tmp_path / "home", "pack: {id: home}")
    port = serve()
    for host, status in (("localhost", 200), ("example.invalid", 403)):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/rules.json", headers={"Host": host})
        assert connection.getresponse().status == status
        connection.close()
    second = scarbook("serve", "d20", "--port", port)
    assert second.returncode == 2
    assert "Choose another `--port`" in second.stderr


def test_an_unknown_pack_is_a_wrong_call():
    done = scarbook("serve", "no-such-pack", "--port", 0)
    assert done.returncode == 2
    assert "There is no folder, file or bundled pack" in done.stderr
