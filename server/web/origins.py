"""Where a request comes from, behind any proxy or tunnel, and what it calls this server."""

import ipaddress
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from aiohttp import web

from gamenight.engine.words.message import Words, say
from gamenight.server.config import WebConfig

_PRIVATE_NAMES = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


class Origins:
    def __init__(self, config: WebConfig) -> None:
        self._config = config
        self.names = {urlsplit(config.public_url).hostname or "", socket.gethostname().lower()}
        """What this server may be called, apart from its addresses."""
        self.tunnel_end: tuple[str, int] | None = None
        """The loopback port that only the tunnel is told of. What comes there is from a proxy."""

    def is_encrypted(self, request: web.Request) -> bool:
        """Whether the browser uses HTTPS, which a proxy or the tunnel has ended."""
        secure = request.host == urlsplit(url := self._config.public_url).netloc and "https:" in url
        return secure or self._came_by_tunnel(request)

    def address_of(self, request: web.Request) -> str:
        """Behind trusted proxies, that of the first hop that is not one."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        address = request.remote or ""
        if self._came_by_tunnel(request) and _is_ip(hop := forwarded.pop().strip()):
            return hop
        while self.is_a_proxy(address) and forwarded and _is_ip(hop := forwarded.pop().strip()):
            address = hop
        return address

    def is_a_proxy(self, address: str) -> bool:
        proxies = self._config.proxies
        return _is_ip(address) and any(ipaddress.ip_address(address) in each for each in proxies)

    def check_site(self, request: web.Request, text: Callable[[Words], str]) -> None:
        """Another site can neither act as the player, nor point a name of its own at us."""
        try:
            name = urlsplit(f"//{request.host}").hostname or "?."
        except ValueError:
            name = "?."
        if not (
            _is_ip(name) or name in self.names or "." not in name or name.endswith(_PRIVATE_NAMES)
        ):
            why = say(
                "This server is not called that. Its host can allow that name with --public-url."
            )
            raise web.HTTPMisdirectedRequest(text=text(why))
        origin = request.headers.get("Origin")
        ours = (f"http://{request.host}", f"https://{request.host}", self._config.public_url)
        if origin is not None and origin not in ours:
            raise web.HTTPForbidden(text=text(say("Another site cannot use this server.")))

    def _came_by_tunnel(self, request: web.Request) -> bool:
        return bool(self.tunnel_end) and request.get_extra_info("sockname") == self.tunnel_end


def _is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True
