"""A simulated Discord server with the bot in it, and everything that its three members can do there."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
import simcord
from discord.app_commands import AppCommand
from discord.ext.commands import AutoShardedBot, Bot
from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.app import Woundkeeper
from bot.engine import lookup
from bot.engine.caller import Caller
from bot.sandbox import commands, lines, presses, webhooks
from bot.sandbox.errors import NotSent
from bot.sandbox.values import File, Reach, value_of
from rules.basics import names

PEOPLE = ("Player-1", "Player-2", "GM")
DAY_SECONDS = 24 * 3600
LONGEST_CHAT = 2000
LONGEST_THREAD_NAME = 100
_PATIENCE_SECONDS = 60
_LONGEST_COMMAND_SECONDS = 15 * 60


def no_file(name: str) -> File:
    """Raise NotSent for any file's name. It is the `open_file` of a line that has nothing attached."""
    raise NotSent(f"No file called “{name[:60]}” is attached. Press + to attach one.")


class Server:
    """This is the simulated server. What Discord wouldn't let a person do there raises NotSent."""

    def __init__(self, env: simcord.Env, synced: list[AppCommand]) -> None:
        self.commands = commands.by_name(synced)
        self.message_menu = [command.name for command in synced if command.type.name == "message"]
        self.revision = 0  # Goes up whenever there may be something new to see.
        self.typed: dict[int, str] = {}  # The line behind each first reply, which Discord shows with it.
        self.replies_to_private: set[int] = set()  # Public messages that answer a private one.
        self._env = env
        self._began = env.now()
        self._one_at_a_time = asyncio.Lock()  # simcord refuses a second action while one is running.
        self._forms: dict[int, InteractionResult] = {}  # The form that each person has open.
        self._opened_from: dict[int, discord.Message | None] = {}
        self._private: set[int] = set()

        guild = env.create_guild("Sandbox")
        self._guild = guild.id
        owners = guild.create_role("Owners", permissions=discord.Permissions(manage_guild=True))
        self.channel = guild.create_text_channel("game")
        self.people: dict[str, MemberActor] = {}
        for name in PEOPLE:
            roles = [owners] if name == "GM" else []
            self.people[name] = guild.add_member(env.create_user(name), roles=roles)
        env.backend.subscribers.append(self._add_the_pinged)

    def _add_the_pinged(self, event: str, payload: Mapping[str, Any]) -> None:
        """Add whoever a new message pings to its private thread, as Discord does and simcord doesn't."""
        if event != "MESSAGE_CREATE":
            return
        place = int(payload["channel_id"])
        if place not in self._private:
            return
        backend = self._env.backend
        message = backend.get_message(place, int(payload["id"]))
        if message.is_ephemeral:
            return
        for person in message.ping_user_ids:
            backend.add_thread_member(place, person)

    # What there is to see

    @property
    def places(self) -> list[ChannelHandle]:
        """List the channel, and then all its threads."""
        return [self.channel, *self.channel.threads]

    def places_of(self, person: MemberActor) -> dict[str, ChannelHandle]:
        """Give the channel and the threads in which a person can use commands, by name."""
        by_name = {}
        for place in self.places:
            if person.available_commands(place):
                by_name[place.name or ""] = place
        return by_name

    def _names_of_places(self) -> list[str]:
        return [place.name or "" for place in self.places]

    def is_private(self, place: ChannelHandle) -> bool:
        """Say whether a place is a private thread."""
        return place.id in self._private

    @property
    def now(self) -> float:
        """Give the simulated clock's Unix time."""
        return self._env.now().timestamp()

    def day_of(self, message: discord.Message | None = None) -> int:
        """Give the day of a message, or today with none. The sandbox opened on day 1."""
        when = message.created_at if message else self._env.now()
        return (when - self._began).days + 1

    def _seen_by(self, person: MemberActor) -> Iterator[discord.Message]:
        """Yield every message that a person can see, in any place."""
        for place in self.places_of(person).values():
            yield from place.history(viewer=person)

    def message(self, person: MemberActor, number: int) -> discord.Message:
        """Give the message with this id, or raise NotSent if the person can't see it."""
        for message in self._seen_by(person):
            if message.id == number:
                return message
        raise NotSent("That message is gone, or isn't one that you can see.")

    def avatar_of(self, person: MemberActor, message: discord.Message) -> str:
        """Give where a post's avatar is among the files that this person can see, or "" if it isn't."""
        link = self._env.backend.get_message(message.channel.id, message.id).author_avatar
        if not link:
            return ""
        for other in self._seen_by(person):
            if other.attachments and other.attachments[0].url == link:
                return f"{other.id}/{other.attachments[0].filename}"
        return ""

    def message_ids(self) -> set[int]:
        """Give the id of every message that anyone can see."""
        ids = set()
        for person in self.people.values():
            for message in self._seen_by(person):
                ids.add(message.id)
        return ids

    def reach(self, person: MemberActor, open_file: Callable[[str], File] = no_file) -> Reach:
        """Give the people, places and files that this person's line can name."""
        return Reach(self.people, self.places_of(person), open_file)

    def form(self, person: MemberActor) -> dict[str, Any] | None:
        """Give the form that a person has open, as the bot sent it, or None."""
        opened = self._forms.get(person.id)
        return opened.modal if opened else None

    async def character_of(self, person: MemberActor) -> str | None:
        """Name the character whom a person now plays in the channel, if there is one."""
        bot = self._env.bot
        if not isinstance(bot, Woundkeeper):
            return None
        caller = Caller(
            person.id, person.name, interaction=0, now=0, channel=self.channel.id, guild=self._guild
        )
        seat = await bot.dispatcher.runner.read(caller, lookup.default_actor)
        return seat.character.name if seat else None

    # What people do

    @asynccontextmanager
    async def _acting(self) -> AsyncIterator[None]:
        """Do one thing at a time, wait for a slow bot, and turn what Discord would refuse into NotSent."""
        async with self._one_at_a_time:
            try:
                yield
            except TimeoutError:
                await self._wait_for_the_bot()
            except (simcord.SetupError, simcord.BackendError, discord.HTTPException) as error:
                raise NotSent(f"Discord wouldn't allow that: {error}.") from None
            finally:
                self.revision += 1

    async def _wait_for_the_bot(self) -> None:
        """Wait for a slow command for as long as Discord would.

        simcord's own patience can't simply be that long, since it also sits out any shorter sleep of the bot's.
        """
        for _ in range(_LONGEST_COMMAND_SECONDS // _PATIENCE_SECONDS):
            with suppress(TimeoutError):
                await self._env.settle()
                return
        raise NotSent("The bot is still working on that, after as long as Discord would wait.")

    def _note_answer(
        self, person: MemberActor, result: InteractionResult, pressed: discord.Message | None = None
    ) -> None:
        """Keep what an answer leaves, such as an open form. `pressed` has the component that was used."""
        self._forms.pop(person.id, None)
        follows_a_private_message = result.ephemeral or (pressed and pressed.flags.ephemeral)
        if follows_a_private_message:
            for answer in (result.response, *result.followups):
                if answer and not answer.ephemeral:
                    self.replies_to_private.add(answer.id)
        if not result.acknowledged:
            raise NotSent("The bot did not respond. The sandbox's terminal may say why.")
        if result.modal:
            self._forms[person.id] = result
            self._opened_from[person.id] = pressed

    async def command(
        self, person: MemberActor, place: ChannelHandle, line: str, open_file: Callable[[str], File] = no_file
    ) -> None:
        """Send the slash command that a line spells out. `open_file` gives any file that it names."""
        found = lines.read(line, self.commands)
        reach = self.reach(person, open_file)
        values = {}
        for typed in found.options:
            option = found.command.options[typed.option]
            values[typed.option] = value_of(option, typed.text, reach)
        async with self._acting():
            result = await person.slash(place, found.command.name, **values)
            if result.response:
                self.typed[result.response.id] = line.strip()
            self._note_answer(person, result)

    async def chat(
        self, person: MemberActor, place: ChannelHandle, text: str, files: Sequence[File] = ()
    ) -> bool:
        """Send an ordinary message, and say whether it is still there. A post would have taken its place."""
        if len(text) > LONGEST_CHAT:
            raise NotSent(f"A message can have at most {LONGEST_CHAT:,} characters; that has {len(text):,}.")
        async with self._acting():
            message = await person.send(place, text, attachments=files)
        return message.id in self.message_ids()

    async def autocomplete(
        self, person: MemberActor, place: ChannelHandle, line: lines.TypedLine, focus: lines.Typed
    ) -> list[dict[str, Any]]:
        """Give the bot's suggestions for `focus`, which is the option of the line that is being typed."""
        filled = {}
        for typed in line.options:
            if typed is not focus:
                with suppress(NotSent):  # Discord leaves out what it can't read yet.
                    option = line.command.options[typed.option]
                    filled[typed.option] = value_of(option, typed.text, self.reach(person))
        async with self._one_at_a_time:
            return await person.autocomplete(place, line.command.name, focus.option, focus.text, **filled)

    async def press(self, person: MemberActor, message: int, button: str) -> None:
        """Press the button with this custom id, on the message with this id."""
        async with self._acting():
            pressed = self.message(person, message)
            result = await presses.press(person, pressed, button)
            self._note_answer(person, result, pressed)

    async def use_menu(self, person: MemberActor, place: ChannelHandle, message: int, command: str) -> None:
        """Use a command of the message menu on the message with this id."""
        async with self._acting():
            target = self.message(person, message)
            result = await person.context_menu(place, command, target)
            self._note_answer(person, result)

    async def choose(self, person: MemberActor, message: int, menu: str, values: Sequence[str]) -> None:
        """Choose values from the menu with this custom id, on the message with this id."""
        async with self._acting():
            pressed = self.message(person, message)
            result = await presses.choose(person, pressed, menu, values)
            self._note_answer(person, result, pressed)

    async def submit(self, person: MemberActor, answers: Mapping[str, object]) -> None:
        """Send the person's open form, with an answer under each field's id."""
        async with self._acting():
            if person.id not in self._forms:
                raise NotSent("No form is open.")
            result = await person.submit_modal(self._forms[person.id], dict(answers))
            self._note_answer(person, result, self._opened_from[person.id])

    async def start_thread(self, name: str, members: Sequence[MemberActor] = ()) -> ChannelHandle:
        """Start a thread in the channel, and give it. A thread with members is private to them."""
        name = " ".join(name.removeprefix("#").split())
        if not 1 <= len(name) <= LONGEST_THREAD_NAME:
            raise NotSent(f"A thread needs a name of up to {LONGEST_THREAD_NAME} characters.")
        if names.exact(name, self._names_of_places()):
            raise NotSent(f"There is a channel or thread called {name} already.")
        async with self._acting():
            # simcord's members can't start threads, so the bot's account does it for them.
            parent = self._env.bot.get_channel(self.channel.id)
            assert isinstance(parent, discord.TextChannel)  # noqa: S101
            if members:
                thread = await parent.create_thread(name=name, type=discord.ChannelType.private_thread)
                for member in members:
                    await thread.add_user(discord.Object(member.id))
                self._private.add(thread.id)
            else:
                thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
            await self._env.settle()
        by_id = {place.id: place for place in self.places}
        return by_id[thread.id]

    async def clear_channel(self) -> None:
        """Delete the channel's messages, but not those in its threads."""
        async with self._acting():
            for message in self.channel.history():
                await message.delete()
            await self._env.settle()

    async def pass_time(self, seconds: float) -> None:
        """Move the simulated clock on. It stands still otherwise."""
        async with self._one_at_a_time:
            before = self.day_of(), len(self._env.http_requests)
            await self._env.advance_time(seconds)
            if (self.day_of(), len(self._env.http_requests)) != before:
                self.revision += 1


@asynccontextmanager
async def simulate(bot: Bot | AutoShardedBot) -> AsyncIterator[Server]:
    """Run the bot in a server with a channel, a public thread, and a private one for the GM and Player-1."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with webhooks.as_in_discord():
            async with simcord.run(bot, check_errors=False, settle_timeout=_PATIENCE_SECONDS) as env:
                if bot.user:
                    await bot.user.edit(username="Woundkeeper")
                server = Server(env, await bot.tree.fetch_commands())
                await server.start_thread("tavern")
                await server.start_thread("whispers", [server.people["GM"], server.people["Player-1"]])
                yield server
    finally:
        await bot.close()
