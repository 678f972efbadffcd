"""Commands that only look: status, party, sheets, the rulebook and help."""

from bot.engine.context import Context
from bot.engine.reply import Button, Reply, Row, Story
from bot.engine.table import AnySeat
from bot.features.fights import turns
from rules import SYSTEMS, Check, Line, Refusal
from rules.core import names
from rules.core.results import Tone
from rules.core.rulebook import RULING, Topic, house_topics


def status(context: Context, character: str | None, page: int | None) -> Reply:
    return status_of(context, context.subject(character).id, page)


def status_of(context: Context, who: int, page: int | None = None) -> Reply:
    character = context.seat(who).character
    state, veiled = context.state(character), context.veiled(character)
    lines = (Line("", state.cover or ""),) if veiled else (Line(state.text), *context.game.status(character))
    tone = Tone.DEAD if character.state.dead else Tone.GRAVE if character.down else Tone.PLAIN
    story = Story(character.name, lines, tone, portrait=character.portrait)
    return Reply(story, private=character.hidden and not veiled, source=f"status:{who}", page=page or 1)


def sheet(context: Context, character: str | None, page: int | None) -> Reply:
    return sheet_of(context, context.subject(character).id, page)


def sheet_of(context: Context, who: int, page: int | None = None) -> Reply:
    character = context.seat(who).character
    if context.veiled(character):
        raise Refusal(f"{character.name} is hidden. /status shows what anyone can see.")
    story = Story(character.name, tuple(context.game.sheet(character)), portrait=character.portrait)
    buttons = (Button("Edit", f"edit:{who}"),)
    return Reply(story, private=character.hidden, buttons=buttons, source=f"sheet:{who}", page=page or 1)


def party(context: Context, page: int | None = None) -> Reply:
    seats = sorted(context.table.seats.values(), key=lambda seat: seat.owner is None)
    if not seats:
        raise Refusal("Nobody is at this table yet. Start with /character create.")
    npcs = sum(seat.owner is None for seat in seats)
    title = f"{names.counted(len(seats) - npcs, 'player character')} and {names.counted(npcs, 'NPC')}"
    return Reply(
        Story(title, tuple(context.state(seat.character) for seat in seats)), source="party", page=page or 1
    )


def topics(context: Context) -> dict[str, Topic]:
    return {topic.name: topic for topic in (*context.game.topics(), *house_topics(context.game.house))}


def rule(context: Context, text: str) -> Reply:
    known = topics(context)
    aliases = {alias: name for alias, name in context.game.aliases.items() if name in known}
    name = names.exact(text, known, aliases)
    if name is None and not names.containing(text, known):
        # Not a topic's name, but perhaps a word in one, such as Blunder or Wyrd.
        name = next((t.name for t in known.values() if names.containing(text, t.paragraphs)), None)
    topic = known[name or names.find(text, known, "topic")]
    lines = [
        Line("Our ruling:", p.removeprefix(RULING)) if p.startswith(RULING) else Line("", p)
        for p in topic.paragraphs
    ]
    rows = []
    for first, *cells in topic.rows:
        figures = (f"{column}: {cell}" for column, cell in zip(topic.columns[1:], cells, strict=True) if cell)
        rows.append(Line(first, " · ".join(figures)))
    if rows:  # The table is what was asked for, so rulings on it come after it.
        lines = [line for line in lines if not line.label] + rows + [line for line in lines if line.label]
    return Reply(Story(f"{context.game.title}: {topic.name}", tuple(lines)))


def help(context: Context) -> Reply:
    title, *steps = _next_steps(context)
    more = (
        Row("See everyone, or one character", command="/party /status"),
        Row("Catch up after time away", command="/recap"),
        Row("Look up a rule, or roll any dice", command="/rule /dice"),
    )
    return Reply(Story(title.says, (*steps, *more)), private=True)


def _next_steps(context: Context) -> list[Row]:
    table, game = context.table, context.game
    create = Row("Make a character", command=f"/character create name:Erian sheet:{game.example}")
    if context.caller.guild is None:
        return [
            Row("Games are played in a server's channel"),
            Row("Here you can test", command="/roll skill:5 goal:12"),
        ]
    if not table.stored.exists:
        systems = names.listing((system.title for system in SYSTEMS.values()), "or")
        return [
            Row("Start a game in this channel"),
            Row(f"Be the GM of {systems}", command="/table setup"),
            create,
        ]
    if context.is_gm:
        return _gm_steps(context)
    seat = table.active(context.caller.user)
    no_gm = [] if table.gms else [Row("This table has no GM. To be it", command="/table setup")]
    if seat is None:
        return [Row(f"Join this game of {game.title}"), create, *no_gm]
    return _player_steps(context, seat) + no_gm


def _player_steps(context: Context, seat: AnySeat) -> list[Row]:
    table, game, name = context.table, context.game, seat.character.name
    if seat.character.down:
        return [Row(f"{name} is {seat.character.down}"), Row("A friend can try first aid", command="/treat")]
    bet = "ante" if game.has(Check, "ante") else "boost"
    skill = next(iter(game.suggest("skill", seat.character)))
    steps = [
        Row("Answer the GM's call", command=f"/roll skill:{call.subject}")
        for call in table.calls.values()
        if seat in table.to_answer(call)
    ]
    steps += [
        Row("Attack someone", command="/attack target:…"),
        Row(f"See the chances first, and bet with “{bet}”", command="/odds target:…"),
        Row("Make a test", command=f"/roll skill:{skill}"),
    ]
    if list(game.suggest("action", seat.character)):
        steps.append(Row("Stand, dodge or reload", command="/act"))
    if table.combat is None:
        return [
            Row(f"You are playing {name}"),
            *steps,
            Row("Change the sheet", command=f"/character set sheet:{game.example}"),
        ]
    if seat.id not in table.combat.fight.combatants:
        return [Row("A fight is on"), Row("Get into it", command="/fight join"), *steps]
    return [Row(turns.whose_turn(context)), *steps, Row("Finish your turn", command="/fight next")]


def _gm_steps(context: Context) -> list[Row]:
    table, game = context.table, context.game
    template = next(iter(game.templates))
    always = [
        Row("Hurt, heal or mark someone", command="/damage /heal /condition"),
        Row("Take back a mistake", command="/undo"),
    ]
    if table.combat:
        return [
            Row(turns.whose_turn(context)),
            Row("Act as the NPC whose turn it is", command="/attack target:…"),
            Row("Move on, or finish", command="/fight next /fight end"),
            *always,
        ]
    add = Row("Add opponents", command=f"/npc add name:{template} like:{template} count:2")
    if all(seat.owner is not None for seat in table.seats.values()):
        join = Row("Players join with", command="/character create")
        return [
            Row(f"You are the GM of this game of {game.title}"),
            add,
            join,
            Row("Change a house rule", command="/table rule"),
        ]
    return [
        Row("Ready to play"),
        Row("Start a fight", command="/fight start"),
        Row("Ask for a test, or let time pass", command="/call /time"),
        add,
        *always,
    ]
