"""A stand-in for cloudflared, which reaches no network.

Its log follows the source at d1df7985: cmd/cloudflared/tunnel/quick_tunnel.go,
connection/observer.go and supervisor/tunnel.go. It carries what a local proxy sends to the socket
in STAND_IN_EDGE. SIGUSR1 makes it lose the edge, and SIGUSR2 find it again.
"""

import argparse
import asyncio
import os
import secrets
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit


def log(level, text):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), level, text, file=sys.stderr, flush=True)


def registered():
    log("INF", "Registered tunnel connection connIndex=0 event=0 location=tst01 protocol=http2")


def lost():
    log("ERR", 'Serve tunnel error error="timeout: no recent network activity" connIndex=0')
    log("INF", "Retrying connection in up to 1s connIndex=0 event=0")


async def copy(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    for flag in ("--url", "--config", "--metrics", "--protocol"):
        parser.add_argument(flag)
    arguments, edge = parser.parse_args(), Path(os.environ["STAND_IN_EDGE"])
    settings = Path(arguments.config or Path.home() / ".cloudflared/config.yml")
    if "TUNNEL_NAME" in os.environ or (settings.exists() and "ingress" in settings.read_text()):
        sys.exit("This would publish something else.")
    log(
        "INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)"
    )
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if edge.with_name("offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    if edge.with_name("too-many").exists():
        log(
            "ERR",
            "Error unmarshaling QuickTunnel response: error code: 1015\n"
            ' error="invalid character" status_code="429 Too Many Requests"',
        )
        sys.exit("failed to unmarshal quick Tunnel: invalid character")
    title = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    url, border = f"https://four-words-{secrets.token_hex(8)}.quick-tunnel.test", "-" * len(title)
    for line in (
        f"+--{border}--+",
        f"|  {title}  |",
        f"|  {url:{len(title)}}  |",
        f"+--{border}--+",
    ):
        log("INF", line)

    async def carry(reader, writer):
        origin = urlsplit(arguments.url)
        answers, requests = await asyncio.open_connection(origin.hostname, origin.port)
        await asyncio.gather(copy(reader, requests), copy(answers, writer))

    server = await asyncio.start_unix_server(carry, edge)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, lost)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, registered)
    if arguments.protocol == "http2":  # Its network lets no UDP out.
        registered()
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
