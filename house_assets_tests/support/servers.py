"""Real servers on loopback, each with storage of its own that is thrown away."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "s3cr3t@/密"
QUOTED_PASSWORD = "s3cr3t%40%2F%E5%AF%86"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(port, process):
    while process.poll() is None:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail(f"{process.args} ended with status {process.returncode}")


@contextmanager
def running(command, port, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet | options) as process:
        try:
            wait_for(port, process)
            yield process
        finally:
            process.terminate()


def program(name):
    # Debian keeps servers off an ordinary user's PATH.
    others = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), "/usr/sbin"]
    if not (path := shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *others]))):
        pytest.skip(f"{name} isn't installed")
    return path


@contextmanager
def _storage(owner):
    """Neither server runs as root."""
    options = {"user": owner} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name:
        if options:
            shutil.chown(name, owner)
        yield Path(name), options | {"cwd": name}


@contextmanager
def postgres():
    initdb, server, port = program("initdb"), program("postgres"), free_port()
    with _storage("postgres") as (folder, options):
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        setup = [initdb, "-D", "data", "-U", "me", "-A", "scram-sha-256", "--pwfile", "password"]
        subprocess.run(
            [*setup, "-E", "UTF8", "--no-sync"], check=True, capture_output=True, **options
        )
        command = [server, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"]
        with running(command, port, **options):
            while subprocess.call([program("pg_isready"), "-qh", "127.0.0.1", "-p", str(port)]):
                time.sleep(0.1)
            yield f"postgresql+psycopg://me:{QUOTED_PASSWORD}@127.0.0.1:{port}/postgres"


@contextmanager
def mariadb():
    install, server, port = program("mariadb-install-db"), program("mariadbd"), free_port()
    with _storage("mysql") as (folder, options):
        own = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
        subprocess.run(
            [install, *own, "--skip-test-db"], check=True, capture_output=True, **options
        )
        # In latin1, as older servers are by default.
        setup = (
            f"set names utf8mb4;\ngrant all on *.* to me@localhost identified by '{PASSWORD}';\n"
        )
        (folder / "setup.sql").write_text(
            f"{setup}create database homes charset latin1;\n", "utf-8"
        )
        command = [server, *own, f"--port={port}", "--bind-address=127.0.0.1"]
        command += [f"--socket={folder}/socket", f"--init-file={folder}/setup.sql"]
        with running(command, port, **options):
            yield f"mysql+pymysql://me:{QUOTED_PASSWORD}@127.0.0.1:{port}/homes"
