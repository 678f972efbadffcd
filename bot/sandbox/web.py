"""The sandbox's page, and the requests that it makes."""

import asyncio
import mimetypes
import secrets
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from importlib import resources
from typing import Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, ValidationError
from simcord import ChannelHandle, MemberActor

from bot.replies import discord_markdown
from bot.sandbox import forms, messages, opening, suggestions
from bot.sandbox.errors import NotSent
from bot.sandbox.server import DAY_SECONDS, Server, no_file
from bot.sandbox.values import File, pick

_TICK_SECONDS = 1.0
_LARGEST_REQUEST = 40 * 2**20  # The largest file that the bot takes, in base64.
# Windows' registry can give scripts a type that browsers refuse, so these aren't guessed.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # The address holds the token.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Asked(BaseModel):
    """This is what the page sends. Each request fills in the fields that it needs."""

    person: str
    place: str = ""
    revision: int | None = None
    text: str = ""
    files: dict[str, Base64Bytes] = {}
    message: int = 0
    control: str = ""
    values: list[str] = []
    answers: dict[str, str | list[str]] = {}

    def attached(self, name: str) -> File:
        """Give the file of this name that came with the request, or raise NotSent."""
        if name not in self.files:
            return no_file(name)
        return name, self.files[name]


class _Page:
    def __init__(self, server: Server, welcome: opening.Welcome) -> None:
        self._server = server
        self._welcome = welcome

    async def file_of_page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        folder = resources.files(__package__).joinpath("page")
        for file in folder.iterdir():
            if file.name == name:
                extension = name.rpartition(".")[2]
                return web.Response(body=file.read_bytes(), content_type=_TYPES[extension], charset="utf-8")
        raise web.HTTPNotFound

    async def attachment(self, request: web.Request) -> web.Response:
        person = pick(request.match_info["person"], self._server.people, "person")
        message = self._server.message(person, int(request.match_info["message"]))
        for file in message.attachments:
            if file.filename == request.match_info["name"]:
                return web.Response(
                    body=await file.read(),
                    content_type=mimetypes.guess_type(file.filename)[0] or "application/octet-stream",
                    headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.filename)}"},
                )
        raise web.HTTPNotFound

    async def answer(self, request: web.Request) -> web.Response:
        server, action = self._server, request.match_info["action"]
        asked = _Asked.model_validate_json(await request.read())
        person = pick(asked.person, server.people, "person")
        places = {str(place.id): place for place in server.places_of(person).values()}
        if action == "view":
            if asked.revision == server.revision:
                return web.json_response(None)
            # Someone who can't see the thread that was open is shown the channel.
            view = self._view(person, places.get(asked.place, server.channel))
            return web.json_response(view | {"people": await self._people()})
        if asked.place not in places:
            raise NotSent(f"{person.name} can't see that thread.")
        if action == "suggest":
            found = await suggestions.suggest(server, person, places[asked.place], asked.text)
            return web.json_response(asdict(found))
        return web.json_response(await self._act(action, person, places[asked.place], asked))

    def _view(self, person: MemberActor, place: ChannelHandle) -> dict[str, Any]:
        """Give what the page draws for a person in a place."""
        server = self._server
        seen = messages.seen_by(server, person, place, discord_markdown.as_html)
        return {
            "revision": server.revision,
            "day": server.day_of(),
            "welcome": asdict(self._welcome),
            "messageMenu": server.message_menu,
            "place": str(place.id),
            "places": [self._place(person, other) for other in server.places_of(person).values()],
            "messages": [asdict(message) for message in seen],
        }

    async def _people(self) -> list[dict[str, Any]]:
        starters = {player: name for name, player in opening.PLAYERS.items()}
        people = []
        for name, person in self._server.people.items():
            plays = await self._server.character_of(person)
            people.append({"name": name, "plays": plays, "beganAs": starters.get(name)})
        return people

    def _place(self, person: MemberActor, place: ChannelHandle) -> dict[str, Any]:
        return {
            "id": str(place.id),
            "name": place.name,
            "thread": place.is_thread,
            "private": self._server.is_private(place),
            "messages": sum(not message.is_system() for message in place.history(viewer=person)),
        }

    async def _act(self, action: str, person: MemberActor, place: ChannelHandle, asked: _Asked) -> object:
        """Do what the page asks. Give it any form that a command or a component leaves open."""
        server = self._server
        match action:
            case "command":
                await server.command(person, place, asked.text, asked.attached)
            case "press":
                await server.press(person, asked.message, asked.control)
            case "menu":
                await server.use_menu(person, place, asked.message, asked.control)
            case "choose":
                await server.choose(person, asked.message, asked.control, asked.values)
            case "submit":
                await server.submit(person, self._answers_with_files(person, asked))
            case "chat":
                return {"isChat": await server.chat(person, place, asked.text, list(asked.files.items()))}
            case "thread":
                members = [pick(name, server.people, "person") for name in asked.values]
                thread = await server.start_thread(asked.text, members)
                return {"place": str(thread.id)}
            case "skip":
                await server.pass_time(DAY_SECONDS)
                return {}
            case _:
                raise web.HTTPNotFound
        form = forms.open_form(server, person)
        return {"form": asdict(form) if form else None}

    def _answers_with_files(self, person: MemberActor, asked: _Asked) -> dict[str, object]:
        """Give the answers to the person's open form, with each file in place of its name."""
        answers: dict[str, object] = dict(asked.answers)
        if form := forms.open_form(self._server, person):
            for field in form.fields:
                if field.kind == "file":
                    name = str(asked.answers.get(field.id))
                    answers[field.id] = asked.attached(name)
        return answers


@asynccontextmanager
async def listening(server: Server, welcome: opening.Welcome) -> AsyncIterator[str]:
    """Serve the page on this machine alone, and give its address."""
    token = secrets.token_urlsafe(16)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.path.split("/")[1]
        if not (given.isascii() and secrets.compare_digest(given, token)):
            raise web.HTTPForbidden(text="Open the whole address that the sandbox printed when it started.")
        try:
            response = await handler(request)
        except NotSent as error:
            response = web.json_response({"error": str(error)}, status=400)
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            response = web.json_response({"error": f"That can't be sent: {cause}."}, status=400)
        except web.HTTPRequestEntityTooLarge:
            response = web.json_response({"error": "That file is too large to upload."}, status=413)
        response.headers.update(_HEADERS)
        return response

    page = _Page(server, welcome)
    app = web.Application(
        middlewares=[web.normalize_path_middleware(), guard], client_max_size=_LARGEST_REQUEST
    )
    app.router.add_get(f"/{token}/{{name:[^/]*}}", page.file_of_page)
    app.router.add_get(f"/{token}/files/{{person}}/{{message:\\d+}}/{{name}}", page.attachment)
    app.router.add_post(f"/{token}/api/{{action}}", page.answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/{token}/"
    finally:
        await runner.cleanup()


async def serve(system: str, seed: int | None, *, browser: bool) -> None:
    """Open a table of this system, and serve its page until stopped. With `browser`, open the page too."""
    async with (
        opening.open_table(system, seed) as server,
        listening(server, opening.welcome(system)) as address,
    ):
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has only Ctrl+C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        print(f"The sandbox is at {address}")
        print("Try /attack target:Guard in its message box. Ctrl+C ends it.", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, address)
        while not stop.is_set():
            await asyncio.sleep(_TICK_SECONDS)
            await server.pass_time(_TICK_SECONDS)
