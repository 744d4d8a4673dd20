"""What every route asks about a request: who sent it, and which language they read."""

from aiohttp import web

from gamenight.engine.table.table import Services
from gamenight.engine.words.language import Language
from gamenight.engine.words.languages import asked_for_by_browser, chosen
from gamenight.engine.words.message import Words, say
from gamenight.server.web.passes import Browser, Passes


class Browsers:
    def __init__(self, services: Services, passes: Passes) -> None:
        self._services, self._passes = services, passes

    def of(self, request: web.Request) -> Browser:
        """Whoever its cookie names, or else a new guest."""
        return self._passes.browser(request) or self._passes.newcomer()

    def language_of(self, request: web.Request) -> Language:
        services, browser = self._services, self._passes.browser(request)
        profile = services.journal.profile(browser.player.id) if browser else None
        return (
            (profile and chosen(profile.language))
            or language_asked_for(request)
            or services.language
        )

    def admitted(self, request: web.Request) -> Browser:
        """Answers with 403 unless the request has a cookie that lets it in."""
        if not ((browser := self._passes.browser(request)) and browser.admitted):
            why = say("Open the game's page first. It needs cookies.")
            raise web.HTTPForbidden(text=self.text(request, why))
        return browser

    def text(self, request: web.Request, words: Words) -> str:
        return self.language_of(request).text(words)


def language_asked_for(request: web.Request) -> Language | None:
    return asked_for_by_browser(request.headers.get("Accept-Language", ""))
