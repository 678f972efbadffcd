"""Discord's HTTP interface, as strict as its documentation says, on a clock that tests can move."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web
from discord import Permissions

from tests.support import discord_limits as limits

TOKEN = "loopback.token.not-a-real-one"
WEBHOOK_TOKEN = "a-webhooks-token"
GUILD = 1 << 40
BOT = {"id": "1", "username": "Woundkeeper", "discriminator": "0", "avatar": None, "bot": True}
UPLOAD_LIMIT = 10 * 2**20
PIN_MESSAGES = 1 << 51

_EPOCH_MS = 1_420_070_400_000
_DEADLINE, _TOKEN_LIFE = 3, 15 * 60
_FORM_SUBMITTED, _DEFERRED, _DEFERRED_UPDATE, _UPDATE, _CHOICES, _FORM = 5, 5, 6, 7, 8, 9
_PRIVATE = 64
_RATE_LIMIT = {
    "X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1",
}  # fmt: skip
_ALLOWED = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True,
    manage_webhooks=True, read_message_history=True, create_public_threads=True,
).value | PIN_MESSAGES  # fmt: skip


class Refused(Exception):
    def __init__(self, status, code, message, **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


@dataclass
class Channel:
    parent: int | None = None  # Set for a thread.
    name: str = "table"
    forum: bool = False
    private: bool = False
    bot_is_in_it: bool = True  # It matters in a private thread.
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    permissions: int = _ALLOWED  # The bot's.
    members_may: int = _ALLOWED  # Everyone else's.
    slowmode: int = 0
    retry_after: float = 0  # If set, it answers 429.
    messages: list[int] = field(default_factory=list)
    pins: list[int] = field(default_factory=list)
    old_edits: list[float] = field(default_factory=list)

    def deny(self, **permissions):
        self.permissions &= ~Permissions(**permissions).value


@dataclass
class Pending:
    """An interaction that has been delivered."""

    kind: int
    channel: int
    began: float  # By the clock that tests move.
    pressed: int | None
    original: int | None = None
    answered: bool = False
    thinking: bool = False
    updating: bool = False  # It has been deferred as an update.
    follows_private: bool = False  # Its public messages show to others as replies to a deleted one.


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def member(number, permissions=0):
    return {"user": user(number), "roles": [], "flags": 0, "permissions": str(permissions), "joined_at": None}


def as_json(data, status=200):
    # discord.py reads JSON only under exactly this type, and takes a 429 with no Via for a ban.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json", headers={"Via": "1.1"}
    )


def _is_meant(request, ending):
    """An ending may come after a method, and may have stars in it."""
    method, _, path = ending.rpartition(" ")
    return method in {"", request.method} and fnmatch(request.path, f"*{path}")


def refuse_faults(faults):
    if found := list(faults):
        raise Refused(400, 50035, f"Invalid Form Body: {'; '.join(found)}")


class Api:
    def __init__(self):
        self.ahead = 0.0  # Seconds that tests have moved the clock on. Only these count against a deadline.
        self.uplink = float("inf")  # The bot's, in bytes a second.
        self.bot_is_member = True
        self.list_ends_early = False  # That of the bot's servers.
        self.channels = defaultdict(Channel)
        self.messages = {}
        self.webhooks = {}
        self.uploads = {}
        self.answers = defaultdict(list)  # By interaction: (time, body) for each request about it.
        self.refused = []  # The code of each refusal.
        self.faults = {}  # A refusal for the next request whose path ends so.
        self.late_faults = {}  # The same, but the request has its effect first.
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000, "max_concurrency": 1}
        self.application = {
            "id": "1", "name": "Woundkeeper", "description": "", "icon": None, "bot_public": True,
            "bot_require_code_grant": False, "owner": BOT, "verify_key": "",
            "integration_types_config": {"0": {}, "1": {}},
        }  # fmt: skip
        self.commands, self.syncs = [], 0
        self.checks_commands = True
        self.needs_two_factor = False
        self.tells_of_pins = False  # Discord always does, but most tests would have to pass over its notices.
        self.files = {}  # Those of messages, by the path of their links.
        self.changed = asyncio.Event()
        self._first_forms = {}
        self._pending, self._waiting, self._nonces = {}, {}, {}
        self._counter = itertools.count()

    def snowflake(self, age=0):
        milliseconds = int(1000 * (time.time() + self.ahead - age)) - _EPOCH_MS
        return milliseconds << 22 | next(self._counter) % 2**22

    def forget_nonces(self):
        """As Discord does after a few minutes."""
        self._nonces.clear()

    def posted(self, channel):
        """What everyone there can read."""
        messages = (self.messages.get(number) for number in self.channels[channel].messages)
        return [message for message in messages if message and not message["flags"] & 64]

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    def routes(self):
        def giving(data):
            async def handle(request):
                return as_json(data())

            return handle

        return [
            web.get("/users/@me", giving(lambda: BOT)),
            web.get("/users/@me/guilds", giving(self._listed_servers)),
            web.get("/guilds/{guild}", self._describe_server),
            web.get("/oauth2/applications/@me", giving(lambda: self.application)),
            web.patch("/applications/@me", self._edit_application),
            web.get("/guilds/{guild}/members/{user}", self._describe_member),
            web.get("/applications/1/commands", giving(lambda: self.commands)),
            web.get(
                "/gateway/bot",
                giving(lambda: {"url": self.gateway, "shards": 1, "session_start_limit": self.logins}),
            ),
            web.get("/uploads/{name}", self._download),
            web.put("/applications/1/commands", self._sync),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.route("*", "/webhooks/1/{id}{rest:.*}", self._follow_up),
        ]

    @web.middleware
    async def guard(self, request, handler):
        try:
            needs_token = request.path != "/" and not request.path.startswith(
                ("/inter", "/webhooks", "/uploads")
            )
            for ending in [ending for ending in self.faults if _is_meant(request, ending)]:
                raise self.faults.pop(ending)
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            response = await handler(request)
            for ending in [ending for ending in self.late_faults if _is_meant(request, ending)]:
                raise self.late_faults.pop(ending)
            if not response.prepared:
                response.headers.update(_RATE_LIMIT)
            return response
        except Refused as refusal:
            self.refused.append(refusal.body["code"] or refusal.status)
            return as_json(refusal.body, refusal.status)
        finally:
            self.changed.set()

    async def _body(self, request):
        """The JSON, with any files under "files". An upload takes time."""
        if request.content_type != "multipart/form-data":
            return await request.json() if request.can_read_body else {}
        form = await request.post()
        files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
        size = sum(map(len, files.values()))
        self.ahead += size / self.uplink
        if size > UPLOAD_LIMIT:
            raise Refused(413, 40005, "Request entity too large")
        return json.loads(form["payload_json"]) | {"files": files}

    def _listed_servers(self):
        return [{"id": str(GUILD)}] if self.bot_is_member and not self.list_ends_early else []

    async def _describe_server(self, request):
        if not self.bot_is_member or int(request.match_info["guild"]) != GUILD:
            raise Refused(404, 10004, "Unknown Guild")
        return as_json({"id": str(GUILD), "name": "Loopback"})

    async def _download(self, request):
        return web.Response(body=self.uploads[request.match_info["name"]])

    async def _describe_member(self, request):
        return as_json(member(int(request.match_info["user"])))

    async def _edit_application(self, request):
        if not self.application["bot_public"]:
            refuse_faults(["Private application cannot have a default authorization link"])
        self.application |= await request.json()
        return as_json(self.application)

    async def _sync(self, request):
        commands = await request.json()
        if self.checks_commands:
            refuse_faults(limits.of_commands(commands, self.application["integration_types_config"]))
        self.syncs += 1
        self.commands = [
            {"description": ""}
            | command
            | {"id": str(7000 + place), "version": str(self.syncs), "application_id": "1"}
            for place, command in enumerate(commands)
        ]
        return as_json(self.commands)

    def as_a_phone_shows(self, form):
        """The text in a form's boxes. A phone keeps that of the first form that it saw under an id."""
        first = self._first_forms.setdefault(form["custom_id"], form)
        return [part["component"].get("value") for part in first["components"]]

    def _attachments(self, channel, body):
        """Their links are signed, and expire."""
        found = []
        for name, data in body.get("files", {}).items():
            number = self.snowflake()
            link = f"https://cdn.discordapp.com/attachments/{channel}/{number}/{name}"
            self.files[link] = data
            signed = f"{link}?ex=1&is=2&hm=3&"
            found.append(
                {"id": str(number), "filename": name, "size": len(data), "url": signed, "proxy_url": signed}
            )
        return found

    def new_message(self, channel, body):
        refuse_faults(limits.of_message(body))
        number = self.snowflake()
        self.messages[number] = {
            "id": str(number), "channel_id": str(channel), "type": 0, "content": "", "author": BOT, "flags": 0,
            "embeds": [], "mentions": [], "mention_roles": [], "pinned": False, "mention_everyone": False,
            "tts": False, "components": [], "edited_timestamp": None, "made": self.ahead,
            **{key: value for key, value in body.items() if value is not None and key != "files"},
            "attachments": self._attachments(channel, body),
        }  # fmt: skip
        self.channels[channel].messages.append(number)
        return self.messages[number]

    def _change(self, number, body):
        if number not in self.messages:
            raise Refused(404, 10008, "Unknown Message")
        refuse_faults(limits.of_message(body))
        self.messages[number] |= {
            key: body[key] or type(self.messages[number][key])()
            for key in body.keys() & {"content", "embeds", "components"}
        }
        return self.messages[number]

    # Interactions

    def expect(self, interaction, age=0):
        pressed = int(interaction["message"]["id"]) if "message" in interaction else None
        pending = Pending(interaction["type"], int(interaction["channel"]["id"]), self.ahead - age, pressed)
        pending.follows_private = bool(interaction.get("message", {}).get("flags", 0) & _PRIVATE)
        self._pending[int(interaction["id"])] = pending

    def reply_to(self, interaction):
        return self._waiting.setdefault(int(interaction["id"]), asyncio.get_running_loop().create_future())

    def _note(self, number, arrived, body, *, final):
        self.answers[number].append((arrived, body))
        if final and (waiting := self._waiting.pop(number, None)) and not waiting.done():
            waiting.set_result(body.get("data", body))

    async def _callback(self, request):
        number, body = int(request.match_info["id"]), await self._body(request)
        arrived, pending, kind, data = (
            time.perf_counter(),
            self._pending[number],
            body["type"],
            body.get("data", {}),
        )
        if "files" in body:
            data["files"] = body["files"]
        if pending.answered:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if self.ahead - pending.began > _DEADLINE:
            raise Refused(404, 10062, "Unknown interaction")
        if kind == _FORM:
            refuse_faults(
                ["a form can't answer a form"] if pending.kind == _FORM_SUBMITTED else limits.of_form(data)
            )
        elif kind == _CHOICES:
            refuse_faults(limits.of_choices(data))
        elif kind == _UPDATE:
            pending.original = int(self._change(pending.pressed, data)["id"])
        elif kind == _DEFERRED_UPDATE:
            refuse_faults([] if pending.pressed else ["there is no message to update"])
            pending.original, pending.updating = pending.pressed, True
        else:
            pending.original = int(self._answer(pending, data)["id"])
            pending.follows_private |= bool(data.get("flags", 0) & _PRIVATE)
        pending.answered, pending.thinking = True, kind == _DEFERRED
        self._note(number, arrived, body, final=kind not in {_DEFERRED, _DEFERRED_UPDATE})
        made = {"response_message_id": str(pending.original)} if pending.original else {}
        return as_json({"interaction": {"id": str(number), "type": 2, **made}})

    def _answer(self, pending, body):
        message = self.new_message(pending.channel, body)
        if pending.follows_private and not message["flags"] & _PRIVATE:
            message["replies_to_deleted"] = True
        return message

    async def _follow_up(self, request):
        number, body = int(request.match_info["id"]), await self._body(request)
        pending = self._pending[number]
        if not pending.answered or self.ahead - pending.began > _TOKEN_LIFE:
            raise Refused(404, 10015, "Unknown Webhook")
        if request.method == "DELETE":
            message, body = self.messages.pop(pending.original), {"deleted": True}
        elif request.method == "PATCH" or pending.thinking:  # Whoever could see it thinking sees this.
            message = self._change(pending.original, body)
        else:
            message = self._answer(pending, body)
        # What shows progress, or holds a place, ends in dots or a percentage.
        is_interim = request.method == "PATCH" and (body.get("content") or "").endswith(("…", "%"))
        final = pending.thinking if request.method == "DELETE" else not is_interim
        pending.thinking = False
        self._note(number, time.perf_counter(), body, final=final)
        return as_json(message)
