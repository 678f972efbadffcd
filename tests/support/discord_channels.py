"""The part of the strict Discord that serves channels, threads and webhooks."""

import time

from aiohttp import web
from discord import Permissions

from tests.support import discord_limits as limits
from tests.support.discord_api import (
    BOT,
    GUILD,
    PIN_MESSAGES,
    WEBHOOK_TOKEN,
    Api,
    Channel,
    Refused,
    as_json,
    refuse_faults,
)

_OLD_MESSAGE = 3600
_NOTICE_OF_A_PIN = 6


class ChannelApi(Api):
    def routes(self):
        message = "/channels/{channel}/messages/{message:\\d+}"
        return [
            *super().routes(),
            web.post("/webhooks/{webhook}/{token}", self._execute_webhook),
            web.route("*", "/webhooks/{webhook}/{token}/messages/{message}", self._change_by_webhook),
            web.get("/channels/{channel}/webhooks", self._list_webhooks),
            web.post("/channels/{channel}/webhooks", self._create_webhook),
            web.get("/channels/{channel}", self._describe_channel),
            web.get("/channels/{channel}/messages", self._history),
            web.post("/channels/{channel}/messages", self._send),
            web.delete("/channels/{channel}", self._delete_thread),
            web.delete("/webhooks/{webhook}/{token}", self._delete_webhook),
            web.post(f"{message}/threads", self._start_thread),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.route("*", "/channels/{channel}/messages/pins/{message}", self._pin),
        ]

    # Channels

    def _enter(self, request, *needed):
        number = int(request.match_info["channel"])
        channel = self.channels[number]
        if channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        if channel.retry_after:
            raise Refused(429, 0, "You are being rate limited.", retry_after=channel.retry_after)
        shut_out = channel.private and not channel.bot_is_in_it
        if shut_out or not self.bot_is_member or not Permissions(channel.permissions).view_channel:
            raise Refused(403, 50001, "Missing Access")
        if any(not channel.permissions & permission for permission in needed):
            raise Refused(403, 50013, "Missing Permissions")
        return number, channel

    def _reopen(self, channel):
        if channel.forum:
            raise Refused(400, 50008, "Cannot send messages in a non-text channel")
        if channel.locked:
            raise Refused(403, 160005, "Thread is locked")
        channel.archived = False

    async def _send(self, request):
        body = await self._body(request)
        in_thread = self.channels[int(request.match_info["channel"])].parent
        needed = [Permissions.send_messages_in_threads if in_thread else Permissions.send_messages]
        needed += [
            flag
            for key, flag in (("embeds", Permissions.embed_links), ("files", Permissions.attach_files))
            if body.get(key)
        ]
        number, channel = self._enter(request, *(permission.flag for permission in needed))
        self._reopen(channel)
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce is None or nonce not in self._nonces:
            self._nonces[nonce] = self.new_message(number, body)
            # The bot marks an ordinary message that stands for a reply with its interaction's id.
            interaction, dot, _ = str(nonce).partition(".")
            if dot:
                self._note(int(interaction), time.perf_counter(), body, final=True)
        return as_json(self._nonces[nonce])

    async def _history(self, request):
        """The newest first. Without the permission, there seem to be none."""
        number, channel = self._enter(request)
        if not Permissions(channel.permissions).read_message_history:
            return as_json([])
        later = [message for message in self.posted(number) if int(message["id"]) > int(request.query["after"])]
        return as_json(later[: int(request.query["limit"])][::-1])

    def _existing(self, request, *needed):
        _, channel = self._enter(request, *needed)
        number = int(request.match_info["message"])
        if channel.archived and request.method not in {"DELETE", "GET"}:
            raise Refused(400, 50083, "Thread is archived")
        if number not in self.messages or self.messages[number]["flags"] & 64:
            raise Refused(404, 10008, "Unknown Message")
        return number, channel

    async def _fetch(self, request):
        return as_json(self.messages[self._existing(request, Permissions.read_message_history.flag)[0]])

    async def _start_thread(self, request):
        number, _ = self._existing(request, Permissions.create_public_threads.flag)
        parent = int(request.match_info["channel"])
        name = (await self._body(request))["name"]
        self.channels[number] = Channel(parent=parent, name=name, permissions=self.channels[parent].permissions)
        return as_json({"id": str(number)})

    async def _delete_thread(self, request):
        self._enter(request, Permissions.manage_threads.flag)[1].deleted = True
        return as_json({})

    async def _edit(self, request):
        number, channel = self._existing(request)
        if self.ahead - self.messages[number]["made"] > _OLD_MESSAGE:
            now = time.monotonic() + self.ahead
            if sum(now - edit < 6 for edit in channel.old_edits) >= 3:
                raise Refused(429, 30046, "Too many edits to messages older than 1 hour", retry_after=6.0)
            channel.old_edits.append(now)
        return as_json(self._change(number, await self._body(request)))

    async def _delete(self, request):
        await self.delete(self._existing(request)[0])
        return web.Response(status=204)

    async def _pin(self, request):
        number, channel = self._existing(request, PIN_MESSAGES)
        channel.pins = [pin for pin in channel.pins if pin != number]
        if request.method == "PUT":
            if len(channel.pins) >= 250:
                raise Refused(400, 30003, "Maximum number of pins reached")
            channel.pins.append(number)
            if self.tells_of_pins:
                place = request.match_info["channel"]
                pinned = {"message_id": str(number), "channel_id": place}
                self.new_message(int(place), {"type": _NOTICE_OF_A_PIN, "message_reference": pinned})
        return web.Response(status=204)

    # Webhooks

    def _enter_to_manage_webhooks(self, request):
        if self.needs_two_factor:
            raise Refused(403, 60003, "Two factor is required for this operation")
        return self._enter(request, Permissions.manage_webhooks.flag)

    async def _create_webhook(self, request):
        number, channel = self._enter_to_manage_webhooks(request)
        name = (await self._body(request))["name"]
        refuse_faults(limits.of_webhook_name(name))
        if channel.parent:
            raise Refused(400, 50024, "Cannot execute action on this channel type")
        if sum(hook["channel_id"] == str(number) for hook in self.webhooks.values()) >= 15:
            raise Refused(400, 30007, "Maximum number of webhooks reached")
        hook = {
            "id": str(self.snowflake()),
            "type": 1,
            "name": name,
            "channel_id": str(number),
            "token": WEBHOOK_TOKEN,
            "user": BOT,
        }
        self.webhooks[hook["id"]] = hook
        return as_json(hook)

    async def _delete_webhook(self, request):
        del self.webhooks[request.match_info["webhook"]]
        return web.Response(status=204)

    async def _execute_webhook(self, request):
        hook, body = self.webhooks.get(request.match_info["webhook"]), await self._body(request)
        if hook is None:
            raise Refused(404, 10015, "Unknown Webhook")
        refuse_faults(limits.of_webhook_name(body.get("username", hook["name"])))
        if "avatar_url" in body:
            refuse_faults(limits.of_message({"embeds": [{"thumbnail": {"url": body["avatar_url"]}}]}))
        number = int(request.query.get("thread_id", hook["channel_id"]))
        if "thread_id" in request.query and self.channels[number].parent != int(hook["channel_id"]):
            raise Refused(400, 10003, "Unknown Channel")
        self._reopen(self.channels[number])
        author = BOT | {"id": hook["id"], "username": body.get("username", hook["name"])}
        return as_json(self.new_message(number, body | {"webhook_id": hook["id"], "author": author}))

    async def _list_webhooks(self, request):
        number, _ = self._enter_to_manage_webhooks(request)
        return as_json([hook for hook in self.webhooks.values() if hook["channel_id"] == str(number)])

    async def _change_by_webhook(self, request):
        hook, number = self.webhooks.get(request.match_info["webhook"]), int(request.match_info["message"])
        if hook is None:
            raise Refused(404, 10015, "Unknown Webhook")
        place, message = request.query.get("thread_id", hook["channel_id"]), self.messages.get(number, {})
        if (message.get("channel_id"), message.get("webhook_id")) != (place, hook["id"]):
            raise Refused(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            await self.delete(number)
            return web.Response(status=204)
        if self.channels[int(place)].archived:
            raise Refused(400, 50083, "Thread is archived")
        return as_json(self._change(number, await self._body(request)))

    async def _describe_channel(self, request):
        number, _ = self._enter(request)
        return as_json({"id": str(number), "type": 0, "name": "old", "position": 0, "guild_id": str(GUILD)})
