"""What an attack depends on, so that a forecast can reuse what a like attacker has done to a like target."""

from collections.abc import Hashable

from rules.fading_suns.character import Character, Wound
from rules.game.parts.aspects import Aspects


class FadingSunsAspects(Aspects[Character]):
    def condensed(self, character: Character) -> Character:
        """Make one wound of them all, and one more for each broken bone."""
        state = character.state
        if not state.wounds:
            return character
        whole = Wound(rank=state.total_dmg, pain=state.pain, bleed=state.bleed, burning=state.burning)
        bones = [Wound(broken=True, location=location) for location in sorted(state.broken)]
        return character.with_state(wounds=(whole, *bones))

    def attacking(self, attacker: Character) -> Hashable:
        state = attacker.state
        wear = [(name, *vars(weapon).values()) for name, weapon in state.weapons.items()]
        hindrances = [(wound.pain, wound.location) for wound in state.wounds if wound.pain or wound.broken]
        return state.actions, state.prone, state.stunned, state.lost, state.ammunition, *wear, *hindrances

    def guarding(self, target: Character) -> Hashable:
        state = target.state
        legs = (state.lost, frozenset(state.broken)) if state.dodging else None
        return state.prone, legs

    def suffering(self, target: Character) -> Hashable:
        state = target.state
        wounds = [tuple(vars(wound).values()) for wound in state.wounds]
        return state.prone, state.stunned, state.dodging, state.lost, state.bleed_rounds, *wounds
