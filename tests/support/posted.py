"""Using a posted component on a copy of the database that it was posted from."""

import shutil

from bot.engine import handlers
from bot.engine.caller import Caller
from bot.interactions import components  # noqa: F401 (every handler)
from tests.support.discord_api import GUILD
from tests.support.session import Session


async def use(database, folder, offer):
    """Gives the replies, a form or a refusal."""
    shutil.copy(database, folder / "copy.db")
    async with Session(folder / "copy.db", seed=0) as session:
        ((newest, now),) = await session.database.read("SELECT max(interaction), max(at) FROM journal")
        caller = Caller(offer["user"], "someone", newest + 1, now, offer["channel"], GUILD, offer["parent"])
        return await session.run(handlers.handle(session.runner, caller, offer["id"], offer["entered"]))
