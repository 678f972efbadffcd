"""Just enough of Discord, on 127.0.0.1, to run a real bot process against."""

import asyncio
import itertools
import json
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import WSMsgType, web

TOKEN = "loopback.token.not-a-real-one"
GUILD, GM = 1 << 40, 500
ROOT = Path(__file__).parent.parent.parent
_BOT = {"id": "1", "username": "Woundkeeper", "discriminator": "0", "avatar": None, "bot": True}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def _json(data, status=200):
    # discord.py reads JSON only under exactly this type, with no charset.
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def _message(number):
    return {
        "id": str(number), "channel_id": "1", "type": 0, "content": "", "author": _BOT, "attachments": [],
        "embeds": [], "mentions": [], "mention_roles": [], "pinned": False, "mention_everyone": False,
        "tts": False, "components": [],
        "edited_timestamp": None,
    }  # fmt: skip


class Loopback:
    def __init__(self, first_id=1 << 50):
        self.answers = defaultdict(list)  # By interaction: (time, body) for each request about it.
        self.resumed = asyncio.Event()
        self._connected = asyncio.Event()
        self._waiting = {}
        self._ids = itertools.count(first_id)
        self._sequence = itertools.count(1)

    async def __aenter__(self):
        application = {
            "id": "1", "name": "Woundkeeper", "description": "", "icon": None, "bot_public": True,
            "bot_require_code_grant": False, "owner": _BOT, "verify_key": "",
        }  # fmt: skip

        def fixed(data):
            async def handle(request):
                if request.headers["Authorization"] != f"Bot {TOKEN}":
                    return _json({"message": "401: Unauthorized", "code": 0}, 401)
                return _json(data() if callable(data) else data)

            return handle

        app = web.Application()
        app.add_routes(
            [
                web.get("/users/@me", fixed(_BOT)),
                web.get("/oauth2/applications/@me", fixed(application)),
                web.get(
                    "/gateway/bot", fixed(lambda: {"url": self.gateway, "shards": 1, "session_start_limit": {}})
                ),
                web.get("/users/@me/guilds", fixed([{"id": str(GUILD), "name": "Loopback"}])),
                web.put("/applications/1/commands", fixed([])),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.route("*", "/webhooks/1/{id}{rest:.*}", self._webhook),
                web.get("/", self._gateway),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                await self._dispatch("READY", {
                    "user": _BOT, "guilds": [{"id": str(GUILD), "unavailable": True}], "session_id": "session",
                    "resume_gateway_url": self.gateway, "shard": [0, 1], "application": {"id": "1", "flags": 0},
                })  # fmt: skip
                await self._dispatch(
                    "GUILD_CREATE", {"id": str(GUILD), "name": "Loopback", "unavailable": False}
                )
                self._connected.set()
            elif operation == 6:
                await self._dispatch("RESUMED", {})
                self.resumed.set()
        return socket

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def ask_to_reconnect(self):
        await self._socket.send_json({"op": 7, "d": None})

    def _note(self, number, body, *, final):
        self.answers[number].append((time.perf_counter(), body))
        if final and (waiting := self._waiting.pop(number, None)) and not waiting.done():
            waiting.set_result(body.get("data", body))

    async def _callback(self, request):
        number, body = int(request.match_info["id"]), await request.json()
        if self.answers.get(number):
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        self._note(number, body, final=body["type"] != 5)
        return _json(
            {"interaction": {"id": str(number), "type": 2, "response_message_id": str(next(self._ids))}}
        )

    async def _webhook(self, request):
        body = await request.json() if request.can_read_body else {"deleted": True}
        self._note(int(request.match_info["id"]), body, final=request.method == "POST")
        return _json(_message(next(self._ids)))

    def _interaction(self, kind, data, channel, user):
        number = str(next(self._ids))
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        return {
            "id": number, "token": number, "application_id": "1", "type": kind, "version": 1, "data": data,
            "guild_id": str(GUILD), "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": person, "roles": [], "flags": 0, "permissions": "0", "joined_at": None},
            "attachment_size_limit": 10 * 2**20,
        }  # fmt: skip

    def command(self, command, /, *, channel=100, user=GM, focus=None, **options):
        given = [
            {"name": name, "type": _OPTION_TYPES[type(value)], "value": value, "focused": name == focus}
            for name, value in options.items()
        ]
        name, _, subcommand = command.partition(" ")
        given = [{"name": subcommand, "type": 1, "options": given}] if subcommand else given
        return self._interaction(
            4 if focus else 2, {"id": "2", "name": name, "type": 1, "options": given}, channel, user
        )

    def press(self, button, *, channel=100, user=GM):
        return self._interaction(3, {"custom_id": button, "component_type": 2}, channel, user) | {
            "message": _message(3)
        }

    def submit(self, form, answers, *, channel=100, user=GM):
        parts = [
            {"type": 18, "component": {"type": 4, "custom_id": box, "value": text}}
            for box, text in answers.items()
        ]
        return self._interaction(5, {"custom_id": form, "components": parts}, channel, user)

    async def deliver(self, interaction):
        """Send an interaction, and give a future of its reply."""
        reply = self._waiting.setdefault(int(interaction["id"]), asyncio.get_running_loop().create_future())
        await self._dispatch("INTERACTION_CREATE", interaction)
        return reply

    async def ask(self, interaction):
        async with asyncio.timeout(30):
            return await (await self.deliver(interaction))

    async def do(self, command, /, **options):
        reply = await self.ask(self.command(command, **options))
        assert reply.get("embeds"), reply
        return reply

    async def launch(self, folder, module="tests.support.loopback_bot", **settings):
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("WOUNDKEEPER_")
        } | {
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": TOKEN,
            "WOUNDKEEPER_DATABASE": str(folder / "bot.db"),
            "WOUNDKEEPER_COMMANDS_PER_MINUTE": "0",
            "WOUNDKEEPER_BACKUPS_KEPT": "0",
        }
        self._connected.clear()
        with (folder / "bot.log").open("a") as log:
            return await asyncio.create_subprocess_exec(
                sys.executable, "-m", module, str(self.port), cwd=folder, env=environment | settings, stderr=log
            )

    @asynccontextmanager
    async def running(self, folder, module="tests.support.loopback_bot", **settings):
        process = await self.launch(folder, module, **settings)
        try:
            async with asyncio.timeout(60):
                await self._connected.wait()
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
