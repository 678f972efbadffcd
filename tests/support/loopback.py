"""A strict Discord on 127.0.0.1, to which the real discord.py client connects."""

import asyncio
import itertools
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import WSMsgType, web
from discord import Intents

from tests.support import discord_api as api
from tests.support.discord_api import BOT, GUILD, TOKEN, UPLOAD_LIMIT
from tests.support.discord_channels import ChannelApi

GM = 500
BETS = {"ante", "boost", "change"}  # Tests give these as numbers, which people type as text.
ROOT = Path(__file__).parent.parent.parent


class Loopback(ChannelApi):
    """The gateway, the people who use it, and the bot's process."""

    def __init__(self):
        super().__init__()
        self.resumed = asyncio.Event()
        self.connected = asyncio.Event()
        self._sequence = itertools.count(1)
        self._events = []
        self._replaying = 0
        self._intents = 0
        self._known_threads = set()  # The private ones that the bot has been told of.

    async def __aenter__(self):
        app = web.Application(middlewares=[self.guard], client_max_size=4 * UPLOAD_LIMIT)
        app.add_routes([*self.routes(), web.get("/", self._gateway)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # The gateway

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                self._intents, self._known_threads = frame.json()["d"]["intents"], set()
                await self._greet()
            elif operation == 6:
                for event in self._events[len(self._events) - self._replaying :]:
                    await socket.send_json(event)
                await self._dispatch("RESUMED", {})
                self.resumed.set()
        return socket

    async def _greet(self):
        guilds = [{"id": str(GUILD), "unavailable": True}] if self.bot_is_member else []
        await self._dispatch("READY", {
            "user": BOT, "guilds": guilds, "session_id": "session", "resume_gateway_url": self.gateway,
            "shard": [0, 1], "application": {"id": "1", "flags": 0},
        })  # fmt: skip
        if guilds:
            await self._dispatch("GUILD_CREATE", {"id": str(GUILD), "name": "Loopback", "unavailable": False})
        self.connected.set()

    async def _dispatch(self, event, data):
        frame = {"op": 0, "t": event, "s": next(self._sequence), "d": data}
        self._events = [*self._events[-9:], frame]
        await self._socket.send_json(frame)

    async def resume(self, replaying):
        """Make the bot reconnect, and send it this many of the last events again."""
        self._replaying = replaying
        self.resumed.clear()
        await self._socket.send_json({"op": 7, "d": None})
        await asyncio.wait_for(self.resumed.wait(), 30)

    async def close_gateway(self, code):
        await self._socket.close(code=code)

    # What people do

    async def add_bot_to(self, server, channels, system_channel=None):
        """Each channel has an id, and the permissions that it denies to everyone."""
        described = [
            {
                "id": str(number), "type": 0, "name": f"channel{number}", "position": position,
                "permission_overwrites": [{"id": str(server), "type": 0, "allow": "0", "deny": str(denied)}],
            }
            for position, (number, denied) in enumerate(channels.items())
        ]  # fmt: skip
        everyone = {"id": str(server), "name": "@everyone", "permissions": str(api.Channel.permissions)}
        await self._dispatch("GUILD_CREATE", {
            "id": str(server), "name": "New", "channels": described, "roles": [everyone],
            "members": [api.member(1) | {"user": BOT}], "system_channel_id": system_channel,
        })  # fmt: skip

    async def invite_bot_to(self, thread):
        """The same event tells it of a public thread."""
        self.channels[thread].bot_is_in_it = True
        self._known_threads.add(thread)
        await self._dispatch("THREAD_CREATE", self._described(thread) | {"guild_id": str(GUILD)})

    async def delete(self, *numbers):
        """Delete messages of one channel. Only a bot with the intent for messages is told."""
        channel = self.messages[numbers[0]]["channel_id"]
        for number in numbers:
            del self.messages[number]
        where = {"channel_id": channel, "guild_id": str(GUILD)}
        if self._intents & Intents.guild_messages.flag and not self._socket.closed:
            if len(numbers) == 1:
                await self._dispatch("MESSAGE_DELETE", where | {"id": str(numbers[0])})
            else:
                await self._dispatch("MESSAGE_DELETE_BULK", where | {"ids": list(map(str, numbers))})

    def _described(self, channel):
        place = self.channels[channel]
        described = {"id": str(channel), "type": 0, "name": place.name, "position": 0}
        described["rate_limit_per_user"] = place.slowmode
        if place.parent:
            described |= {
                "type": 12 if place.private else 11, "parent_id": str(place.parent), "owner_id": str(GM),
                "message_count": 0, "member_count": 0,
                "thread_metadata": {
                    "archived": False, "locked": place.locked, "auto_archive_duration": 60,
                    "archive_timestamp": "2026-01-01",
                },
            }  # fmt: skip
        return described

    def _interaction(self, kind, data, channel, user, age=0, **more):
        number, place, described = str(self.snowflake(age)), self.channels[channel], self._described(channel)
        interaction = {
            "id": number, "token": number, "application_id": "1", "type": kind, "version": 1, "data": data,
            "guild_id": str(GUILD), "channel": described, "member": api.member(user, place.members_may),
            "app_permissions": str(place.permissions), "attachment_size_limit": UPLOAD_LIMIT, **more,
        }  # fmt: skip
        self.expect(interaction, age)
        return interaction

    def _option(self, value, resolved):
        """Its type and value. A tuple is a file, and a dict gives a channel, a member or a former one."""
        if isinstance(value, tuple):
            name, self.uploads[name] = value
            url = f"http://127.0.0.1:{self.port}/uploads/{name}"
            file = {
                "id": str(self.snowflake()),
                "filename": name,
                "size": len(value[1]),
                "url": url,
                "proxy_url": url,
            }
            resolved.setdefault("attachments", {})[file["id"]] = file
            return 11, file["id"]
        if isinstance(value, dict) and "channel" in value:
            number = str(value["channel"])
            resolved["channels"] = {number: {"id": number, "type": 0, "name": "other", "permissions": "0"}}
            return 7, number
        if isinstance(value, dict) and "member" in value:
            resolved["members"] = {str(value["member"]): api.member(value["member"])}
            value = {"user": value["member"]}
        if isinstance(value, dict):
            resolved["users"] = {str(value["user"]): api.user(value["user"])}
            return 6, str(value["user"])
        return {str: 3, int: 4, bool: 5}[type(value)], value

    def command(self, command, /, *, at=100, user=GM, focus=None, age=0, **options):
        """`age` is how many seconds ago it was typed. `at` is the channel, and `place` the option “at”."""
        given, resolved = [], {}
        if "place" in options:
            options["at"] = options.pop("place")
        for name, value in options.items():
            kind, sent = self._option(str(value) if name in BETS else value, resolved)
            given.append({"name": name, "type": kind, "value": sent, "focused": name == focus})
        name, _, subcommand = command.partition(" ")
        given = [{"name": subcommand, "type": 1, "options": given}] if subcommand else given
        data = {"id": "2", "name": name, "type": 1, "options": given, "resolved": resolved}
        return self._interaction(4 if focus else 2, data, at, user, age)

    def menu(self, command, message, *, user=GM):
        data = {"id": "2", "name": command, "type": 3, "target_id": message["id"]}
        data["resolved"] = {"messages": {message["id"]: message}}
        return self._interaction(2, data, int(message["channel_id"]), user)

    def press(self, button, *, at=100, user=GM):
        return self.use(self.new_message(at, {}), button, user=user)

    def use(self, message, component, values=None, *, user=GM):
        """A button on this message, or with values a menu."""
        data = {"custom_id": component, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return self._interaction(3, data, int(message["channel_id"]), user, message=message)

    def submit(self, form, answers, *, at=100, user=GM, opened_from=None):
        """An answer is a box's text, a list of a menu's values, or a tuple for a file."""
        parts, resolved = [], {}
        for name, answer in answers.items():
            if isinstance(answer, tuple):
                part = {"type": 19, "values": [self._option(answer, resolved)[1]]}
            elif isinstance(answer, list):
                part = {"type": 3, "values": answer}
            else:
                part = {"type": 4, "value": answer}
            parts.append({"type": 18, "component": part | {"custom_id": name}})
        data = {"custom_id": form, "components": parts, "resolved": resolved}
        return self._interaction(5, data, at, user, **({"message": opened_from} if opened_from else {}))

    def from_own_account(self, interaction, *, in_a_dm=False):
        """As it comes where only its caller has added the app."""
        caller = interaction["member"]["user"]
        interaction["authorizing_integration_owners"] = {"1": caller["id"]}
        if in_a_dm:
            del interaction["member"], interaction["guild_id"]
            interaction |= {"user": caller, "channel": {"id": interaction["channel"]["id"], "type": 1}}
        return interaction

    async def deliver(self, interaction):
        """Send an interaction, and give a future of its reply."""
        reply, channel = self.reply_to(interaction), int(interaction["channel"]["id"])
        place = self.channels[channel]
        if place.private and place.bot_is_in_it and channel not in self._known_threads:
            await self.invite_bot_to(channel)
        await self._dispatch("INTERACTION_CREATE", interaction)
        return reply

    async def ask(self, interaction):
        async with asyncio.timeout(30):
            return await (await self.deliver(interaction))

    async def do(self, command, /, **options):
        reply = await self.ask(self.command(command, **options))
        assert reply.get("embeds") or reply.get("deleted"), reply  # A post leaves no reply behind.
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
        self.connected.clear()
        with (folder / "bot.log").open("a") as log:
            return await asyncio.create_subprocess_exec(
                sys.executable, "-m", module, str(self.port), cwd=folder, env=environment | settings, stderr=log
            )

    @asynccontextmanager
    async def running(self, folder, module="tests.support.loopback_bot", **settings):
        process = await self.launch(folder, module, **settings)
        try:
            async with asyncio.timeout(60):
                await self.connected.wait()
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
