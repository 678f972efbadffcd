"""Where the features are plugged into the engine: its hooks, and the handlers of components."""

import bot.features.abilities.panel
import bot.features.actions.commands
import bot.features.actions.moving
import bot.features.attacks.panel
import bot.features.bestiary.commands
import bot.features.characters.builder
import bot.features.characters.editor
import bot.features.characters.finishing
import bot.features.fights.commands
import bot.features.games.editor
import bot.features.games.finishing
import bot.features.games.wounds
import bot.features.help.command
import bot.features.history.recap
import bot.features.info.looking
import bot.features.kit.loot
import bot.features.kit.sell_menu
import bot.features.kit.shop
import bot.features.npcs.commands
import bot.features.posts.mending
import bot.features.posts.writing
import bot.features.privacy.commands
import bot.features.rolls.answering
import bot.features.rolls.blind_rolls
import bot.features.rolls.challenge_goes
import bot.features.scenes.bringing_out
import bot.features.tables.checkup
import bot.features.tables.setting_up
import bot.features.tables.welcome
import bot.interactions.typed_posts
from bot.engine.handlers import Handlers
from bot.engine.runner import Runner
from bot.features.common import dates
from bot.features.fights import announcing, holds, prompts
from bot.features.rolls import blunders, calls, opposing
from bot.features.scenes import elsewhere, placing, veiling
from bot.features.uploads import picture_files
from bot.features.waiting import absence
from bot.storage.database import Database
from rules.dice.evaluate import Die

# Every module that handles a button, a menu or a form.
_WITH_HANDLERS = (
    bot.features.abilities.panel,
    bot.features.actions.commands,
    bot.features.actions.moving,
    bot.features.attacks.panel,
    bot.features.bestiary.commands,
    bot.features.characters.builder,
    bot.features.characters.editor,
    bot.features.characters.finishing,
    bot.features.fights.commands,
    bot.features.games.editor,
    bot.features.games.finishing,
    bot.features.games.wounds,
    bot.features.help.command,
    bot.features.history.recap,
    bot.features.info.looking,
    bot.features.kit.loot,
    bot.features.kit.sell_menu,
    bot.features.kit.shop,
    bot.features.npcs.commands,
    bot.features.posts.mending,
    bot.features.posts.writing,
    bot.features.privacy.commands,
    bot.features.rolls.blind_rolls,
    bot.features.rolls.answering,
    bot.features.rolls.challenge_goes,
    blunders,
    bot.features.scenes.bringing_out,
    bot.features.tables.checkup,
    bot.features.tables.setting_up,
    bot.features.tables.welcome,
    bot.interactions.typed_posts,
)


def create_handlers() -> Handlers:
    """Collect what every component does."""
    return Handlers(_WITH_HANDLERS)


def create_runner(database: Database, die: Die) -> Runner:
    """Make the runner, with all that features do around every command."""
    runner = Runner(database, die)
    runner.openers += [placing.bring_lodgers_home, absence.come_back]
    runner.finishers += [holds.end_broken, veiling.rename_conditions, blunders.offer, opposing.let_lapse]
    runner.finishers += [dates.keep_up_after, placing.post_calls_again]
    runner.finishers += [
        absence.tell_of_return,
        announcing.tell_untold,
        calls.tell_of_last_answer,
        elsewhere.tell,
        elsewhere.warn_of_the_untold,
        elsewhere.warn_of_newcomers,
    ]
    runner.at_commit.append(picture_files.hold_those_in_use)
    runner.next_steps.append(prompts.next_steps)
    return runner
