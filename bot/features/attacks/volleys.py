"""Several attacks as one command, told in a line each."""

from dataclasses import replace

from bot.engine import involve
from bot.engine.changes import Undo
from bot.engine.context import Context
from bot.engine.fight_records import LastAttack
from bot.engine.records import AnySeat
from bot.engine.reply import Reply
from bot.engine.story import Story
from bot.features.attacks import areas, strikes
from bot.features.common import groups, telling
from bot.features.fights import turns
from bot.features.ground.journeys import Journeys
from rules import Attack, Line, Refusal, Result
from rules.basics import names
from rules.core.model import Character
from rules.core.steps import about
from rules.facts.details import Scattered
from rules.facts.events import Caught, Moved
from rules.game.game import Game
from rules.game.outcomes import MISS
from rules.play import tactics
from rules.wording import detail_lines


async def volley(
    context: Context, attackers: list[AnySeat], targets: list[AnySeat], request: Attack, note: str = ""
) -> Reply:
    """Have each attacker attack, or get ready to, taking the targets in rotation. Refuse if none can."""
    _require_sense(context, attackers, targets, request)
    news = turns.bring_forward(context, attackers)
    attacks = _Volley(context, targets, request)
    async for position, attacker in context.paced("Rolling the attacks", list(enumerate(attackers))):
        attacks.take(position, involve.numbered(context, attacker.id))
    if not (attacks.results or attacks.too_far):
        if attacks.refusals:
            raise attacks.refusals[0]
        raise Refusal("None of those targets is both standing and someone else.")

    context.undo = Undo.ALWAYS
    story = attacks.story(attackers)
    story = replace(story, lines=(*news, *story.lines), note=note)
    reply = turns.reply_to_deed(context, attackers, story, attacks.made)
    return replace(reply, ping=strikes.players_of(context, attacks.hit))


def _require_sense(context: Context, attackers: list[AnySeat], targets: list[AnySeat], request: Attack) -> None:
    """Refuse options that would suit none of the attackers, however fresh they were, and forbidden targets."""
    context.game.accept(request)
    if obstacle := _obstacle_to_all(context.game, attackers, request):
        raise obstacle
    for target in targets:
        strikes.require_pvp(context, target)


def _obstacle_to_all(game: Game, attackers: list[AnySeat], request: Attack) -> Refusal | None:
    """Give why the first of them couldn't make the attack when fresh, or None if any of them could."""
    bystander = game.bystander(attackers[0].character)
    obstacles = []
    for seat in attackers:
        obstacle = tactics.obstacle(game, seat.character.fresh(), bystander, request)
        if obstacle is None:
            return None
        obstacles.append(obstacle)
    return obstacles[0]


class _Volley:
    """It makes attacks one by one, each on the table as the last one left it."""

    def __init__(self, context: Context, targets: list[AnySeat], request: Attack) -> None:
        self.results: list[Result[Character]] = []
        self.refusals: list[Refusal] = []
        self.too_far: list[AnySeat] = []  # Those who can neither reach a target nor go further this round.
        self.hit: list[AnySeat] = []
        self.made: dict[int, LastAttack] = {}
        self._context = context
        self._targets = targets
        self._request = request
        self._lines_by_target: dict[int, list[Line]] = {seat.id: [] for seat in targets}
        self._before = {seat.id: seat for seat in targets}  # As the volley found all whom it concerns.
        self._journeys = Journeys()  # Of those who had to close in.
        self._other_lines: list[Line] = []
        self._idle: list[AnySeat] = []  # The attackers for whom no target was left.
        self._holding_back: list[AnySeat] = []  # Those whose own weapon would catch a friend.
        self._ranges: list[Line] = []  # Those that the attacks were made at, each once.

    def take(self, position: int, attacker: AnySeat) -> None:
        """Play one attacker's part. Their `position` among the attackers decides their target."""
        context, character = self._context, attacker.character
        targets = [involve.numbered(context, seat.id) for seat in self._targets]
        crowd = areas.crowd_round(context, attacker)
        characters = [seat.character for seat in targets]
        place = tactics.spread(context.game, position, characters, character, self._request, crowd)
        if place is None:
            self._idle.append(attacker)
            return
        target = targets[place]
        try:
            wanted = strikes.with_weapon(context, attacker, self._request)
            request = tactics.clear_of_friends(context.game, character, target.character, wanted, crowd)
            results = tactics.press_the_attack(
                context.game, character, target.character, request, context.dice, crowd
            )
        except Refusal as refusal:
            self.refusals.append(refusal)
            line = about(character, character.name, f"can't attack. {refusal}", cover="can't attack")
            self._other_lines.append(line)
            return

        if request != wanted:
            self._holding_back.append(attacker)
        if not results:
            self.too_far.append(attacker)
        for result in results:
            self._keep(result, attacker, target, request)

    def _keep(self, result: Result[Character], attacker: AnySeat, target: AnySeat, request: Attack) -> None:
        self.results.append(result)
        seats = [self._seat_of(after, attacker, target) for after in result.characters]
        for seat, after in zip(seats, result.characters, strict=True):
            self._before.setdefault(seat.id, seat)
            self._context.table.put_moved(seat, after)
        first_event = result.events[0]
        if isinstance(first_event, Moved):
            self._journeys.add(attacker, first_event, target)
        elif isinstance(first_event, Caught):
            self._note_hit(target, seats[-1], result)
        elif result.rolled is None:  # They got ready instead, or lost the action.
            self._other_lines.append(Line("", result.headline, about=(attacker.character.name,)))
        else:
            if seats[-1].id == target.id:
                self._note_attack(attacker, target, result, request)
            self._note_hit(target, seats[-1], result)

    def _seat_of(self, character: Character, attacker: AnySeat, target: AnySeat) -> AnySeat:
        """Find who a result's character is. An attack on an area concerns more than these two."""
        for seat in (attacker, target):
            if seat.character.name == character.name:
                return seat
        everyone = areas.living_beside(self._context.table, attacker)
        return next(seat for seat in everyone if seat.character.name == character.name)

    def _note_attack(
        self, attacker: AnySeat, target: AnySeat, result: Result[Character], request: Attack
    ) -> None:
        game, after = self._context.game, result.characters[0]
        self.made[attacker.id] = strikes.remembered(game, after, target, self._request)
        before = attacker.character.but(position=after.position)
        as_made = tactics.chosen(game, before, target.character, request)
        for line in strikes.range_lines(game, before, target.character, as_made):
            if line not in self._ranges:
                self._ranges.append(line)

    def _note_hit(self, target: AnySeat, victim: AnySeat, result: Result[Character]) -> None:
        lines = self._lines_by_target[target.id]
        lines.append(telling.in_brief(result))
        lines += [detail_lines.line(fact) for fact in result.facts if isinstance(fact, Scattered)]
        if result.ending != MISS:
            self.hit.append(victim)

    def story(self, attackers: list[AnySeat]) -> Story:
        """Tell the whole volley, with its dice in the appendix."""
        lines = self._lines()
        states, fallen = self._changes(attackers)
        concerned = telling.names_of(attackers)
        if not self.made:
            verb, rest = ("close", "in") if self._journeys.lines() else ("get", "ready")
            if not self.results:
                verb, rest = "stay", "out of reach"
            title = groups.sentence(attackers, verb, f"{rest}, and nobody attacks")
            return Story(title, lines, states=states, about=concerned)
        concerned += tuple(character.name for character in fallen)
        return Story(
            title=f"{groups.sentence(attackers, 'attack', '')}: {self._outcome(fallen)}",
            lines=lines,
            tone=telling.worst_tone(self.results),
            states=states,
            appendix=strikes.in_full([result for result in self.results if result.facts]),
            about=concerned,
        )

    def _lines(self) -> tuple[Line, ...]:
        """Sort the attacks by target, so that each player finds their own together."""
        lines = areas.holding_back(self._holding_back) + self._journeys.lines()
        if self._ranges:
            lines.append(Line(self._ranges[0].label, " · ".join(line.text for line in self._ranges)))
        for on_one_target in self._lines_by_target.values():
            lines += on_one_target
        lines += self._other_lines
        if self.too_far:
            stuck = groups.listing(self.too_far)
            lines.append(Line("No further this round", stuck, about=telling.names_of(self.too_far)))
        if self._idle:
            idle = groups.listing(self._idle)
            lines.append(Line("No target left for", idle, about=telling.names_of(self._idle)))
        return tuple(lines)

    def _changes(self, attackers: list[AnySeat]) -> tuple[tuple[Line, ...], list[Character]]:
        """Give the new state of each whom the volley has changed, and those who fell in it."""
        game = self._context.game
        each_once = self._before | {seat.id: seat for seat in (*self._targets, *attackers)}
        states, fallen = [], []
        for seat in each_once.values():
            before = seat.character
            after = involve.numbered(self._context, seat.id).character
            if telling.has_news(game, before, after):
                states.append(telling.new_state(game, before, after))
            if game.down(after) != game.down(before):
                fallen.append(after)
        return tuple(states), fallen

    def _outcome(self, fallen: list[Character]) -> str:
        """Say how many attacks hit, and who fell."""
        strays = sum(isinstance(result.events[0], Caught) for result in self.results)
        aimed = len(self.hit) - strays
        parts = [names.counted(aimed, "hit") if aimed else "no hits"]
        if strays:
            parts.append(f"{strays} caught by a miss")
        if fallen:
            parts.append(telling.falls(self._context.game, fallen))
        return names.joined(*parts)
