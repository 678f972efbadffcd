"""A hit as it is told by itself: the wound first, then what else came of it, and last the sums."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.basics.audience import Audience
from rules.core.model import DEAD
from rules.core.steps import Line, Size, Step, about
from rules.facts import details, events, metered, ranked
from rules.facts.details import Fact
from rules.facts.events import Event
from rules.facts.outcomes import Became, Outcome, PointsLost, Suffered
from rules.facts.rolls import Rolled
from rules.wording import detail_lines, lines, phrases

_SUMS = (
    details.PoolChanged, details.FigureChanged, details.ItemUsedUp,
    ranked.WeaponUsed, ranked.HitDealt, ranked.ShieldStopped, ranked.ShieldRolled, ranked.Absorbed,
    ranked.Jolted,
    metered.BoostPaid, metered.FateSpent, metered.AttackMade, metered.AttackWide, metered.BlockedBareHanded,
    metered.DamageRolled, metered.DamageSummed, metered.DamageWorked, metered.Overflowed, metered.Soaked,
    metered.SpiltOver, metered.Cast,
)  # fmt: skip
_HAVE_THEIR_PLACES = (Rolled, ranked.Wounded, details.Suffering, *_SUMS)
_LOSES = "Loses the"
_IN_THE_HEADLINE = {metered.Affliction.DEATH: Became(DEAD), metered.Affliction.BLEEDING: Became("Bleeding")}
_FALLS = (DEAD, "Unconscious")
_OF_THE_LIVING = ("Stunned", "Knocked Down", "Unconscious")
_AS_IT_LOOKS = {"Bleed": "Bleeding", "Pain": "In pain"}  # Onlookers of a hidden NPC get these for its figures.


def is_one(happened: Iterable[Event]) -> bool:
    """Say whether these are the events of an attack, or of anything else that has dealt a hit."""
    for event in happened:
        if isinstance(event, events.Struck | events.Missed | events.WasHit):
            return True
        if isinstance(event, events.Used) and event.outcome:
            return True
    return False


def wound_in(facts: Iterable[Fact]) -> ranked.Wounded | None:
    """Give the wound that a hit has opened, in a game whose wounds have levels."""
    for fact in facts:
        if isinstance(fact, ranked.Wounded):
            return fact
    return None


def outcome_of(happened: Iterable[Event]) -> tuple[Outcome, ...]:
    """Give what a hit came to, with which its headline ends."""
    for event in happened:
        if isinstance(event, events.Struck | events.WasHit | events.Used | events.Caught):
            return event.outcome
    return ()


def steps(facts: Sequence[Fact], outcome: Sequence[Outcome] = ()) -> tuple[Step, ...]:
    """Put a hit's facts into words, with those that matter most first. The headline has told the `outcome`."""
    return (*_the_wound(facts), *_what_it_did(facts), *other_news(facts, outcome), *sums(facts))


def in_brief(headline: str, happened: Sequence[Event], facts: Sequence[Fact]) -> Line:
    """Tell one of several hits in a line: its headline, where it landed, and what else it did."""
    besides = next((event.suffered for event in happened if isinstance(event, events.Struck)), ())
    told = [part.name for part in outcome_of(happened) if isinstance(part, Became)]
    causes = [Suffered(cause) for cause in _causes_of_falls(facts).values()]
    in_full = _all_suffered(facts, (*besides, *causes))
    wound = wound_in(facts)
    where = [wound.location] if wound else []

    def text(suffered: list[Suffered], *, figures: bool) -> str:
        rest = phrases.suffered([each for each in suffered if each.name not in told], figures=figures)
        return " ".join(f"· {part}" for part in (*where, rest) if part)

    line = Line(headline, text(in_full, figures=True), scale=(wound.step, wound.steps) if wound else None)
    cover = text(_as_seen(in_full), figures=False)
    is_hidden = any(fact.who.hidden for fact in facts if isinstance(fact, details.Suffering | ranked.Wounded))
    return replace(line, audience=Audience.GMS, cover=cover) if is_hidden and cover else line


def other_news(facts: Sequence[Fact], outcome: Sequence[Outcome] = ()) -> list[Step]:
    """Tell what came of a hit besides its wound and its `outcome`."""
    news: list[Step] = []
    for part in outcome:
        if isinstance(part, PointsLost) and part.is_secret and part.amount:
            news.append(Line("", phrases.outcome([replace(part, is_secret=False)]), audience=Audience.GMS))
    for fact in facts:
        if isinstance(fact, _HAVE_THEIR_PLACES):
            continue
        if not (isinstance(fact, metered.Affliction) and _IN_THE_HEADLINE.get(fact) in outcome):
            news += lines.steps([fact])
    return news


def sums(facts: Sequence[Fact]) -> list[Step]:
    """Give a hit's dice and arithmetic, as small print."""
    found: list[Step] = []
    for fact in facts:
        if isinstance(fact, ranked.Wounded):
            against = f"{phrases.rating(fact.rating)} on Vitality Rank {fact.vitality}"
            found.append(about(fact.who, fact.type, against).in_small_print())
        elif isinstance(fact, Rolled):
            found.append(lines.roll(fact, Size.SMALL))
        elif isinstance(fact, _SUMS):
            found.append(detail_lines.line(fact).in_small_print())
    return found


def _the_wound(facts: Sequence[Fact]) -> list[Line]:
    wound = wound_in(facts)
    if wound is None:
        return []
    where = f"in the {wound.location}"
    return [Line(wound.level, where, about=(wound.who.name,), scale=(wound.step, wound.steps))]


def _what_it_did(facts: Sequence[Fact]) -> list[Line]:
    """Tell in one line all that the hit brought."""
    sufferings = [fact for fact in facts if isinstance(fact, details.Suffering)]
    wound = wound_in(facts)
    if not sufferings:
        return [about(wound.who, "", f"DMG +{wound.rating.rank}, and nothing more")] if wound else []
    who, in_full = sufferings[0].who, _with_causes(_all_suffered(facts), facts)
    cover = phrases.suffered(_as_seen(in_full), figures=False) if who.hidden else ""
    return [about(who, "", phrases.suffered(in_full, figures=True), cover)]


def _causes_of_falls(facts: Sequence[Fact]) -> dict[str, str]:
    """Give each fall that came of a hit with no wound to explain it, with that hit's type, such as Poison."""
    causes: dict[str, str] = {}
    cause = None
    for fact in facts:
        if isinstance(fact, ranked.Jolted):
            cause = fact.type
        elif cause and isinstance(fact, details.Suffering):
            causes |= {each.name: cause for each in fact.suffered if each.name in _FALLS}
    return causes


def _with_causes(in_full: list[Suffered], facts: Sequence[Fact]) -> list[Suffered]:
    causes = _causes_of_falls(facts)
    told = []
    for each in in_full:
        if each.name in causes:
            told.append(Suffered(f"{each.name} from {causes[each.name]}"))
        else:
            told.append(each)
    return told


def _all_suffered(facts: Sequence[Fact], besides: Sequence[Suffered] = ()) -> list[Suffered]:
    """List what a hit brought, the gravest first and with each figure summed."""
    wound = wound_in(facts)
    suffered = [each for fact in facts if isinstance(fact, details.Suffering) for each in fact.suffered]
    suffered += [each for each in besides if each not in suffered]
    states: dict[Suffered, None] = {}
    amounts: dict[str, int] = {}
    for each in suffered:
        if each.amount:
            amounts[each.name] = amounts.get(each.name, 0) + each.amount
        else:
            states[_as_a_state(each, is_placed=wound is not None)] = None
        if each.brings:
            name = each.brings.name.removeprefix("Total ")
            amounts[name] = amounts.get(name, 0) + each.brings.value
    if wound:
        amounts["DMG"] = amounts.get("DMG", 0) + wound.rating.rank
    gravest_first = sorted(states, key=lambda each: (each.name != DEAD, not each.name.startswith(_LOSES)))
    if gravest_first and gravest_first[0].name == DEAD:
        gravest_first = [each for each in gravest_first if each.name not in _OF_THE_LIVING]
        amounts = {name: amount for name, amount in amounts.items() if name not in _AS_IT_LOOKS}
    return [*gravest_first, *[Suffered(name, amount) for name, amount in amounts.items()]]


def _as_seen(in_full: list[Suffered]) -> list[Suffered]:
    """Give those as onlookers of a hidden NPC see them."""
    seen = []
    for each in in_full:
        if each.name != "DMG":
            seen.append(Suffered(_AS_IT_LOOKS.get(each.name, each.name)) if each.amount else each)
    return seen


def _as_a_state(suffered: Suffered, *, is_placed: bool) -> Suffered:
    """`is_placed` says that the line above has told where the wound is."""
    if suffered.name == "Limb Loss" and suffered.location:
        return Suffered(f"{_LOSES} {suffered.location}")
    return Suffered(suffered.name, location="" if is_placed else suffered.location)
