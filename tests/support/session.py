"""A table played with no Discord at all, for the tests that need thousands of commands."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.engine import errands
from bot.engine.caller import Caller, Waiting
from bot.engine.reply import Reply
from bot.features.tables import setting_up
from bot.storage.database import Database
from bot.storage.errands import asked_for_by
from bot.upgrades.database import prepare
from bot.wiring import create_handlers, create_runner
from rules import Refusal

GM, ANN, BOB = 1, 2, 3
NAMES = {GM: "gm", ANN: "ann", BOB: "bob"}
CHANNEL, PRIVATE_THREAD, GUILD = 10, 11, 20


@dataclass(frozen=True)
class Step:
    """Someone's command: a function of `features`, and what it takes after the context."""

    user: int
    command: object
    arguments: tuple = ()
    in_thread: bool = False

    def __call__(self, context):
        return self.command(context, *self.arguments)

    def __repr__(self):
        return f"{NAMES[self.user]}: {self.command.__name__}{self.arguments}"


def step(user, command, *arguments, in_thread=False):
    return Step(user, command, arguments, in_thread)


class Session:
    """What comes back is a list of replies, or a `Refusal`. A step's dice depend only on its number."""

    def __init__(self, path, seed):
        self.path, self.seed = path, seed
        self.number = 0
        self.dice = random.Random()
        self.waiting = Waiting()  # The last caller's, whose files stay open until the next step.

    async def __aenter__(self):
        prepare(self.path, self.path.parent, datetime.now(UTC))
        await self._open()
        return self

    async def __aexit__(self, *error):
        await self.database.close()

    async def _open(self):
        self.database = await Database.open(self.path)
        self.runner = create_runner(self.database, lambda sides: self.dice.randint(1, sides))
        self.handlers = create_handlers()

    async def restart(self):
        await self.database.close()
        await self._open()

    def caller(self, user, in_thread=False):
        """The caller of the next step."""
        number = self.number + 1
        self.dice.seed(f"{self.seed} {number}")
        channel, parent = (PRIVATE_THREAD, CHANNEL) if in_thread else (CHANNEL, None)
        self.waiting.afterwards.close()
        caller = Caller(
            user, NAMES[user], number, number * 600, channel, GUILD, parent, in_private_thread=in_thread
        )
        self.waiting = caller.waiting
        return caller

    async def table(self):
        return await self.runner.read(self.caller(GM), lambda context: context.table)

    async def run(self, work):
        try:
            answer = await work
        except Refusal as refusal:
            return refusal
        finally:
            self.number += 1
        return [answer] if isinstance(answer, Reply) else answer

    async def notices(self, channel=None):
        """What the last step left to be sent, anywhere or to one channel. Nothing sends it here."""
        stored = await asked_for_by(self.database, self.number, errands.Notice.kind)
        return [notice.reply for notice in map(errands.read, stored) if channel in {None, notice.channel}]

    async def set_up(self, system):
        return await self.run(setting_up.set_up(self.runner, self.caller(GM), system, None))

    async def play(self, step):
        return await self.run(self.runner.play(self.caller(step.user, step.in_thread), step))

    async def look(self, step):
        return await self.run(self.runner.look(self.caller(step.user, step.in_thread), step))

    async def press(self, user, button):
        return await self.run(self.handlers.handle(self.runner, self.caller(user), button.action.id, {}))
