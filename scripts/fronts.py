"""Real reverse proxies on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PATIENCE_SECONDS = 60

# All but the last block keeps it on loopback, and out of the system's own files.
_CADDYFILE = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
}}
table.localhost:{port} {{
    redir /knockback /knockback/
    reverse_proxy /knockback/* 127.0.0.1:{table_port}
}}
"""

# Its defaults, but that it buffers even when asked not to, and soon drops an idle connection.
_NGINX_CONF = """daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    keepalive_timeout 1s;
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass http://127.0.0.1:{table_port};
            proxy_ignore_headers X-Accel-Buffering;
        }}
    }}
}}
"""


def program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def caddy(folder: Path, port: int, table_port: int) -> Iterator[None]:
    """At https://table.localhost:PORT/knockback, with a certificate of its own making."""
    (folder / "Caddyfile").write_text(_CADDYFILE.format(port=port, table_port=table_port))
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with _running(["caddy", "run"], folder, "certificate obtained successfully", own):
        yield


@contextmanager
def nginx(folder: Path, port: int, table_port: int) -> Iterator[None]:
    """At http://table.localhost:PORT. It logs each request to access.log in the folder."""
    (folder / "nginx.conf").write_text(_NGINX_CONF.format(port=port, table_port=table_port))
    places = ["-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with _running(["nginx", *places, "-g", "error_log stderr notice;"], folder, "getrlimit", {}):
        yield


@contextmanager
def _running(command: list[str], folder: Path, ready: str, own: dict[str, str]) -> Iterator[None]:
    """It is `ready` once its log says so."""
    log, deadline = folder / "front.log", time.monotonic() + _PATIENCE_SECONDS
    with (
        log.open("wb") as output,
        subprocess.Popen(
            [str(program(command[0])), *command[1:]],
            cwd=folder,
            env=os.environ | own,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            while ready not in (said := log.read_text()):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start: {said}")
                time.sleep(0.05)
            yield
        finally:
            process.kill()
