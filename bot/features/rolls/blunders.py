"""The GM's button under a Blunder, which rolls on the game's table and applies what comes up."""

from dataclasses import dataclass, replace

from bot.engine import involve, jobs, knowledge, permissions
from bot.engine.changes import Undo
from bot.engine.components import Button, ComponentAction
from bot.engine.concerns import CONCERNS
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import STORY, Passage, Story
from bot.features.common import groups, telling
from bot.storage.journal import Entry, Relation
from rules import Line, Refusal, Roll
from rules.basics.audience import Audience
from rules.game import befalling


@dataclass(frozen=True)
class SomethingNasty(ComponentAction):
    """It has something come of each Blunder in one entry."""

    name = "nasty"
    interaction: int


def _blunders(story: Story) -> list[Roll]:
    if story.reveals or story.reversal:  # These only repeat another entry's rolls.
        return []
    return [fact for fact in story.facts() if isinstance(fact, Roll) and fact.is_a_blunder]


def _names(rolls: list[Roll]) -> list[str]:
    """Name those who made these rolls. Someone who rolled with no character has no name."""
    return list(dict.fromkeys(who for roll in rolls for who in roll.about if isinstance(who, str)))


def offer(context: Context, reply: Reply) -> Reply:
    """Add the button to a reply in which anyone can see a Blunder. A secret one has it under its details."""
    table = context.game.checks.blunder_table
    if table is None or reply.story.audience is not Audience.EVERYONE:
        return reply
    seen = [roll for roll in _blunders(reply.story) if roll.outcome]
    if not (seen and _names(seen) and context.table.gms):
        return reply
    return replace(reply, buttons=(*reply.buttons, Button(table, SomethingNasty(context.caller.interaction))))


def for_details(context: Context, entry: Entry, story: Story) -> tuple[Button, ...]:
    """Give a GM the button for an entry that they are reading in full, if it has a Blunder."""
    table = context.game.checks.blunder_table
    if table and context.is_gm and entry.interaction and not entry.undone and _names(_blunders(story)):
        return (Button(table, SomethingNasty(entry.interaction)),)
    return ()


async def _blunderers(context: Context, entry: Entry) -> list[AnySeat]:
    if await context.journal.related(Relation.FOLLOWS, entry.number, count=1):
        raise Refusal("Something has come of that Blunder already.")
    concerns = CONCERNS.read(entry.concerns)
    found = []
    for name in _names(_blunders(STORY.read(entry.story))):
        seat = context.table.everyone.get(concerns.number_of(name))
        if seat and not seat.character.state.dead:
            found.append(involve.seat(context, seat))
    return found


@handles(SomethingNasty, jobs.play)
async def _roll(context: Context, press: SomethingNasty) -> Reply:
    permissions.require_gm(context, "have something come of a Blunder")
    entry = await context.journal.of_interaction(press.interaction)
    if entry is None or entry.undone or not knowledge.may_read(context, entry):
        raise Refusal("That roll has been taken back, so the button did nothing.")
    seats = await _blunderers(context, entry)
    if not (seats and context.game.checks.blunder_table):
        raise Refusal("Whoever made that Blunder is dead or gone, so the button did nothing.")

    context.undo = Undo.ALWAYS
    stories = []
    for seat in seats:
        result = befalling.after_a_blunder(context.game, seat.character, context.dice)
        stories.append(telling.keep_and_tell(context, result, seat))
    story = stories[0] if len(stories) == 1 else _together(stories)
    if STORY.read(entry.story).audience is not Audience.EVERYONE:
        story = _without_its_cause(story, seats)
    return Reply(replace(story, follows=entry.number))


def _without_its_cause(story: Story, seats: list[AnySeat]) -> Story:
    """Players see what has befallen them, and only the GMs that it comes of a secret roll."""
    cause = Line(story.title, about=story.about)
    details = [cause, *(part for part in story.lines if isinstance(part, Line))]
    secret = tuple(replace(line, audience=Audience.GMS, cover="") for line in details)
    return replace(story, title=f"Something befalls {groups.listing(seats)}", lines=(), appendix=secret)


def _together(stories: list[Story]) -> Story:
    lines: list[Passage] = []
    states: list[Line] = []
    for story in stories:
        lines += [Line(story.title, about=story.about), *story.lines]
        states += story.states
    return Story("What comes of the Blunders", tuple(lines), stories[0].tone, tuple(states))
