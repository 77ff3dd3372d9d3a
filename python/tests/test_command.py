"""The command that the package installs."""

import json
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import numpy
import pandas

import retrograde

COMMAND = Path(sysconfig.get_path("scripts")) / "retrograde"


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=120)


def test_it_shares_tables_with_the_module():
    assert run("new", "mine.rules", "--from", "hexapawn").returncode == 0
    solved = json.loads(run("solve", "mine.rules", "--json").stdout)
    assert solved["remoteness"] == retrograde.load("mine.rules").evaluate().remoteness == 6


def test_statuses_and_messages_are_the_programs():
    assert run("solve", "nothing").returncode == run("--nothing").returncode == 2
    assert run("verify", "missing.rgt").returncode == 1
    as_module = subprocess.run([sys.executable, "-m", "retrograde", "--help"], capture_output=True, text=True)
    assert "Usage: retrograde " in as_module.stdout
    assert "    retrograde search gobblet" in run("probe", "gobblet").stderr


def test_it_writes_arrays_and_parquet():
    for name in ("rows.npz", "rows.parquet"):
        assert (
            run("export", "mnk", "--played", "--sample", "20", "--after", "2", "--out", name).returncode == 0
        )
    expected = retrograde.DataSet("mnk", 20, after=2).arrays()
    assert all((numpy.load("rows.npz")[name] == array).all() for name, array in expected.items())
    assert pandas.read_parquet("rows.parquet").position.tolist() == expected["position"].tolist()


def test_it_serves_the_page_until_ctrl_c():
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as page:
                assert b"<html" in page.read()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130
        finally:
            server.kill()
