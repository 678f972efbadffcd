"""A map on which a crowd at one spot takes most of the page's width."""

import pytest

from bot.replies.pictures import map_layout
from rules.core.ground import Spot

CROWD, EMPTY = (636, 260), (90, 72)
FIVE_IN_A_LINE = [Spot(10 * place) for place in range(5)]
THREE_NORTHWARD = [Spot(5, 10 * place) for place in range(3)]


@pytest.mark.parametrize("spots", [FIVE_IN_A_LINE, THREE_NORTHWARD])
def test_a_line_runs_across_the_page_if_a_card_would_not_fit_beside_it(spots):
    sizes = [EMPTY] * len(spots)
    sizes[1] = CROWD
    layout = map_layout.arrange(spots, sizes, len(spots))
    assert len({y for _, y in layout.dots}) == 1
    assert layout.dots == sorted(layout.dots)
    assert layout.height < 600


def test_a_crowd_does_not_turn_a_plane():
    spots = [Spot(0, 0), Spot(10, 40)]
    south, north = map_layout.arrange(spots, [CROWD, EMPTY], 2).dots
    assert south[0] < north[0]
    assert north[1] < south[1]
