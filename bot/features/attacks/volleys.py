"""Several attacks as one command, told in a line each."""

from dataclasses import replace

from bot.engine import involve
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.records import AnySeat, LastAttack
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import strikes
from bot.features.common import groups, telling
from bot.features.fights import turns
from rules import Attack, Line, Refusal, Result
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import Tone, about, worst
from rules.play import tactics


async def volley(
    context: Context, attackers: list[AnySeat], targets: list[AnySeat], request: Attack, note: str = ""
) -> Reply:
    _require_sense(context, attackers, targets, request)
    news = turns.bring_forward(context, attackers)
    shots = _Volley(context, targets, request)
    async for turn, attacker in context.paced("Rolling the attacks", list(enumerate(attackers))):
        shots.take(turn, involve.numbered(context, attacker.id))
    if not shots.results:
        raise (
            shots.refusals[0]
            if shots.refusals
            else Refusal("None of those targets is both standing and someone else.")
        )
    context.undo = Undo.ALWAYS
    story = shots.story(attackers)
    reply = turns.acted(context, attackers, replace(story, lines=(*news, *story.lines), note=note), shots.made)
    return replace(reply, ping=strikes.players_of(context, shots.hit))


def _require_sense(context: Context, attackers: list[AnySeat], targets: list[AnySeat], request: Attack) -> None:
    """Refuse options that would suit none of the attackers, however fresh they were."""
    game, dummy = context.game, context.game.bystander(attackers[0].character)
    context.game.accept(request)
    fresh = (seat.character.fresh() for seat in attackers)
    obstacles = (tactics.obstacle(game, character, dummy, request) for character in fresh)
    if (first := next(obstacles)) and all(obstacles):
        raise first
    for target in targets:
        strikes.require_pvp(context, target)


class _Volley:
    """Attacks in the making, each on the table as the last one left it."""

    def __init__(self, context: Context, targets: list[AnySeat], request: Attack) -> None:
        self.results: list[Result[Character]] = []
        self.refusals: list[Refusal] = []
        self.hit: list[AnySeat] = []
        self.made: dict[int, LastAttack] = {}
        self._context = context
        self._targets = targets
        self._request = request
        self._lines_by_target: dict[int, list[Line]] = {seat.id: [] for seat in targets}
        self._other_lines: list[Line] = []
        self._idle: list[AnySeat] = []
        self._ranges: list[str] = []  # The bands that the attacks were made at, if a range was given.

    def take(self, turn: int, attacker: AnySeat) -> None:
        context, character = self._context, attacker.character
        targets = [involve.numbered(context, seat.id) for seat in self._targets]
        place = tactics.spread(context.game, turn, [seat.character for seat in targets], character)
        if place is None:
            self._idle.append(attacker)
            return
        target = targets[place]
        try:
            request = strikes.with_weapon(context, attacker, self._request)
            result = tactics.attack_or_prepare(context.game, character, target.character, request, context.dice)
        except Refusal as refusal:
            self.refusals.append(refusal)
            self._other_lines.append(
                about(character, character.name, f"can't attack. {refusal}", "can't attack")
            )
            return
        self.results.append(result)
        for seat, after in zip((attacker, target), result.characters, strict=False):
            context.table.put(seat, after)
        if result.rolled is None:
            self._other_lines.append(Line("", result.headline, about=(character.name,)))
            return
        self.made[attacker.id] = strikes.remembered(context.game, result.characters[0], target, self._request)
        band = self.made[attacker.id].range
        if self._request.range and band and band not in self._ranges:
            self._ranges.append(band)
        self._lines_by_target[target.id].append(strikes.in_brief(result))
        if result.tone is not Tone.FAILURE:
            self.hit.append(target)

    def story(self, attackers: list[AnySeat]) -> Story:
        """The attacks are sorted by target, so that each player finds their own together."""
        context, game = self._context, self._context.game
        lines = [line for theirs in self._lines_by_target.values() for line in theirs] + self._other_lines
        if self._idle:
            lines.append(
                Line("No target left for", groups.listing(self._idle), about=telling.names_of(self._idle))
            )
        states, fallen = [], []
        for seat in {seat.id: seat for seat in (*self._targets, *attackers)}.values():
            before, after = seat.character, involve.numbered(context, seat.id).character
            if game.harm.signs(before) != game.harm.signs(after):
                states.append(telling.new_state(game, before, after))
            if game.down(after) != game.down(before):
                fallen.append(after)
        if self._ranges:
            lines.insert(0, Line("Range", names.listing(self._ranges)))
        if not self.made:
            title = groups.do(attackers, "get", "ready, and nobody attacks")
            return Story(title, tuple(lines), states=tuple(states), about=telling.names_of(attackers))
        outcome = [names.counted(len(self.hit), "hit") if self.hit else "no hits"]
        if fallen:
            outcome.append(
                names.listing((f"{character.name} is {game.down(character)}" for character in fallen), most=2)
            )
        return Story(
            f"{groups.do(attackers, 'attack', '')}: {names.joined(*outcome)}",
            tuple(lines),
            worst(result.tone for result in self.results),
            tuple(states),
            appendix=strikes.in_full(self.results),
            about=(*telling.names_of(attackers), *(character.name for character in fallen)),
        )
