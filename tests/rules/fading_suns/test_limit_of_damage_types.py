"""How many damage types a table can have."""

import pytest

from rules import FadingSuns, Refusal


def test_a_table_can_have_twenty_five_damage_types_and_no_more():
    def with_new_types(count):
        return FadingSuns(
            changes={"wounds": {f"Acid {number}": {"like": "Burning"} for number in range(count)}}
        )

    assert len(with_new_types(16).rules.wounds) == 25
    with pytest.raises(Refusal, match="A game can have at most 25 damage types"):
        with_new_types(17)
