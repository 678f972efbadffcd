"""Dice as people type them."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules import Refusal
from rules.dice.evaluate import evaluate
from rules.dice.named import Names
from rules.dice.notation import parse, parse_amount
from tests.support.dice import Script


def printed(roll):
    text = str(roll.node)
    if roll.comparison:
        text += " {} {}".format(*roll.comparison)
    return f"{text} · {roll.comment}" if roll.comment else text


def read(text, names=None):
    return "; ".join(map(printed, parse(text, names)))


SPELLINGS = {
    "2d6": ["2W6", "2w6", "2 d 6", "2д6", "２ｄ６", "/r 2d6", "!roll 2d6", "Roll 2d6.", "`2d6`",
            "[[2d6]]", "2d6s", "2d6\u200b", "2d6,"],
    "1d100": ["d00", "d%", "W100"],
    "1d1000": ["d000"],
    "4dF": ["4dfate", "4dFudge"],
    "2d6 + 3": ["2d6 plus 3", "2d6 Plus three", "2d6 add 3", "2d6➕3"],
    "2d6 − 1d4": ["2d6 minus 1d4", "2d6 – d4", "2d6 - w4", "2d6 subtract d4"],
    "2d6 × 2": ["2d6 times 2", "2d6 multiplied by two", "2d6✖️2", "2d6 x2", "2d6x2"],
    "7 × 4dFkh2": ["7x4dFkh2"],
    "7 × 1dFkh1": ["7xdFkh1"],
    "2d6 ÷ 2": ["2d6 divided by 2", "2d6//2", "2d6 // 2"],
    "2d6 ≥ 8": ["2d6=>8", "2d6 ≥ 8"],
    "2d20kh1 + 5": ["1d20+5 with advantage", "1d20 adv +5", "adv d20+5", "Advantage: d20+5",
                    "d20+5 (advantage)",
                    "d20+5, w/ adv", "W20+5 mit Vorteil", "best of 2d20+5", "2d20+5 take the higher"],
    "2d20kl1": ["1d20 with disadvantage", "d20 at disadvantage", "d20 disadv", "2d20 keep lowest",
                "2d20 lowest"],
    "4d6dl1": ["4d6 drop lowest", "4d6, drop the lowest", "4d6-L", "4d6 - l", "4d6pl1", "4d6 (drop lowest)",
               "4d6 drop 1", "4d6 and drop the lowest die", "4d6 minus the lowest", "4d6 dropping lowest one",
               "4d6 drop low", "4d6 dl 1"],
    "4d6kh3 · strength": ["4d6 keep highest 3 strength", "4d6 keep best 3 strength", "4d6 keep 3, strength"],
    "4d6dl1 · stats": ["4d6 - L stats", "4d6 drop lowest stats"],
    "4d6dl1dh1": ["4d6 drop highest and lowest"],
    "2d20kh1": ["d20 adv!", "2d20 keep highest!"],
    "4d6dl1; 4d6dl1": ["4d6 drop lowest 2 times", "4d6 drop low 2 times"],
    "4d6dh1": ["4d6-H", "4d6ph1", "4d6 drop highest"],
    "4d6kh3": ["4d6 keep highest 3", "4d6 keep the three highest", "4d6 keep 3", "4d6 best 3", "best 3 of 4d6",
               "4d6 k 3", "4d6 keep top 3 dice"],
    "3d6!": ["3d6 ie", "3d6 e", "3d6ie6", "3d6 exploding", "exploding 3d6", "3d6 explode on 6s", "3d6x",
             "3d6 !",
             "3d6!6", "3d6 with exploding dice", "3d6 e 6"],
    "3d6! + 2": ["3d6 ! + 2", "3d6+2 exploding", "3d6 ie + 2"],
    "3d6x≥5": ["3d6 ie5", "3d6x>4", "3d6 exploding on 5+", "3d6 explode on 5 or 6",
               "3d6 explodes on 5 or more"],
    "3d6xo6": ["3d6xo", "3d6 explode once"],
    "2d6!!": ["2d6 compounding", "2d6‼️", "2d6!!6"],
    "2d6r1": ["2d6 reroll 1s", "2d6 re-roll ones", "2d6ro1", "2d6 rerolling 1's once", "2d6r=1", "2d6r<2"],
    "2d6r≤2": ["2d6ro<3", "2d6r<=2", "2d6r1r2", "2d6 reroll 1s and 2s", "2d6 reroll below 3",
               "2d6 reroll 2 or less"],
    "2d6rr≤2": ["2d6 ir2", "2d6rr<3", "2d6 reroll 1s and 2s forever"],
    "4d6r1dl1": ["4d6 reroll 1s, drop lowest", "4d6 drop lowest and reroll ones", "4d6 drop lowest reroll 1s"],
    "8d6mi2": ["8d6min2", "8d6 mi2"],
    "8d6ma5": ["8d6max5", "8d6 MA5"],
    "6d10t≥7": ["6d10t7", "6d10 t7", "6d10cs>=7", "6d10cs>6", "6d10 count 7+",
                "6d10 hits 7+", "6d10 successes on 7 or more"],
    "6d10!t≥8f≤1": ["6d10 f1 ie10 t8", "6d10!t8f1", "6d10xcs>=8df=1", "6d10!>=8f1"],
    "1d8 + (4d6dl1)": ["1d8 + (4d6 drop lowest)"],
    "2d6[fire] + 1d4[cold]": ["2d6 (fire) + 1d4(cold)", "2d6 [fire] + 1d4 [cold]"],
    "1d20 + 5 · Attack": ["(Attack) 1d20+5", "[Attack] 1d20+5", "Attack: 1d20+5", "“Attack” 1d20+5"],
    "2d6 · fire damage": ["2d6 ! fire damage", "2d6 !fire damage", "2d6 - fire damage", "2d6 — fire damage",
                          "2d6, fire damage", "2d6: fire damage", "2d6#fire damage", "2d6 // fire damage"],
    "2d6! · fire": ["2d6! fire", "2d6 ie ! fire", "2d6 exploding, fire"],
    "2d6 · 2nd attack": ["2d6 2nd attack", "2d6 - 2nd attack", "2d6 ! 2nd attack"],
    "2d6 · 🔥": ["2d6 🔥", "2d6🔥", "🔥 2d6"],
    "2d20kh1 · stealth": ["d20 stealth with advantage", "d20 adv stealth", "(stealth) d20 adv"],
    "2d6; 1d8": ["2d6, 1d8", "2d6,d8", "2d6 ; 1d8;"],
    "2d6 · fire; 1d8 · cold": ["2d6 fire, 1d8 cold", "fire: 2d6, cold: 1d8"],
    "2d6; 2d6": ["2d6 twice", "2d6 2 times", "2 2W6", "2 # 2d6"],
}  # fmt: skip


@pytest.mark.parametrize(("clean", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_every_spelling_is_read_as_the_clean_form(clean, spellings):
    assert {text: read(text) for text in spellings} == dict.fromkeys(spellings, clean)
    assert parse(clean) == parse(spellings[0])


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6 ! fire damage", (6, 2), 8),
        ("6d10t7", (7, 6, 10, 1, 8, 2), 3),
        ("4d10t8f2", (8, 2, 1, 5), -1),
        ("2d6ro<3", (2, 3, 1), 4),
        ("3d6mi2ma5", (1, 6, 3), 10),
        ("2d6!!kh1", (6, 5, 6, 1), 13),
        ("2d6!!t8", (6, 5, 2), 1),
        ("2d6!t5", (6, 5, 5), 3),
        ("1d6xo", (6, 6), 12),
        ("1d6x>=5", (5, 6, 4), 15),
    ],
)
def test_totals(text, faces, total):
    die = Script(*faces)
    assert evaluate(parse(text)[0].node, die)[0] == total
    assert not die.faces


@pytest.mark.parametrize(
    "words",
    ["keep watch", "take the high ground", "drop the rope", "to take advantage of him", "half-orc",
     "best guess",
     "low blow", "times are hard", "e-mail", "take 5 damage", "vs 15", "trip", "kick", "fire", "iron",
     "max's turn",
     "to Guard 2", "explosion", "one more", "<:fire:123>", "dodge, then run", "hit 2 guards",
     "top of the wall", "low", "pH test"],
)  # fmt: skip
def test_everyday_words_stay_a_comment(words):
    assert read(f"2d6 {words}") == f"2d6 · {words}"


def test_a_marked_comment_may_hold_an_instruction():
    assert read("2d6 # exploding barrel") == "2d6 · exploding barrel"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2d6 1d8", r"2d6 \+ 1d8, or two rolls, 2d6; 1d8"),
        ("2d6 and 1d8", "two rolls"),
        ("3 times 2d6", r"3#2d6.*3\*2d6"),
        ("d0", "d10 or a d100"),
        ("3d", "3d6"),
        ("2d6 min 3", r"each die or the total.*mi3.*max\(2d6, 3\)"),
        ("2d6+1d8 reroll 1s", "all the dice, or for 1d8 alone"),
        ("10d6>4f1", "t>=4.*t>4"),
        ("1d20cs>19", "critical"),
        ("6d10 count 7s", "t=7 or t7"),
        ("d20 adv dis", "once"),
        ("1d4+1d20+1d20 adv", "any of the d20s"),
        ("2d6 d8", r"2d6 \+ d8.*2d6; d8"),
        ("8d6 d4", r"8d6 \+ d4.*8d6dl4"),
        ("1d8+3 slashing + 1d6 fire", "square brackets"),
        ("6d10f1", "needs a target"),
        ("6d10t3f5", "both"),
        ("2d6t8", "compare the total"),
        ("2d6r<7", "every face"),
        ("2d6mi5ma2", "floor"),
        ("51d100x>1", "1,000 dice"),
        ("2d6 plus luck", "not dice"),
        ("2d6-fire", "not dice"),
        *[
            (f"4d6 {words}", "instruction or a comment")
            for words in ("stats drop lowest", "! drop lowest", "exploding barrel", "fire plus 3", "halved",
                          "with advantge", "stats k3", "count successes", "at least 3", "double advantage",
                          "(reroll failures)", "not with advantage", "fire x2", "reroll the lowest",
                          "keep 3 strength", "reroll 2 dice", "reroll one", "reroll 1s twice",
                          "reroll 1s and 2s until not", "keep highest and lowest", "! kh", "! dl 1")
        ],
    ],
)  # fmt: skip
def test_what_is_ambiguous_or_impossible_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        parse(text)


@pytest.mark.parametrize(
    ("text", "read_as", "hint"),
    [
        ("+d20", "1d20", "d20 adv"),
        ("-d20+3", "−1d20 + 3", "write d20+3 dis."),
        ("/roll +d20", "1d20", "write d20 adv."),
        ("3 +d20", "3 + 1d20", "write 3#d20 adv."),
        ("Attack: 2 -1d20+5 ! bow", "2 − 1d20 + 5 · Attack bow", "write 2#1d20+5 dis."),
        ("3 +d20 adv", "3 + 2d20kh1", "write 3#d20 adv."),
        ("best of 1d8, 1d6", "1d8kh1; 1d6", "max(1d8, 1d6)"),
        ("3 +d%", "3 + 1d100", "write 3#d% adv."),
        ("2 d20+3", "2d20 + 3", "write 2#d20+3."),
        ("/r 12 W6 fire", "12d6 · fire", "write 12#W6."),
        ("4d10 f1 t8 c", "4d10t≥8f≤1 · c", "“c” is only a comment"),
        ("4d10 t8 B ! bite", "4d10t≥8 · B ! bite", "“B” is only a comment"),
        ("4d6 i", "4d6 · i", "“i” is only a comment"),
        ("2d6+1 nr", "2d6 + 1 · nr", "“nr” is only a comment"),
        ("3d6 !", "3d6!", "leave it out"),
        ("4d6 k3 ! + 2", "4d6!kh3 + 2", "leave it out"),
        ("3d6 !5", "3d6e5", "leave it out"),
        ("2 d6 !", "2d6!", "leave it out"),
        ("8d10>=7", "8d10 ≥ 7", "8d10t7"),
        ("3d6!>4", "3d6! > 4", "3d6x>4"),
        ("5d10x10", "5d10 × 10", "5d10!"),
        ("6x 4d6k3", "6 × 4d6kh3", "6#4d6kh3"),
        ("4d6k3 x6", "4d6kh3 × 6", "6#4d6kh3"),
        ("6d10 vs 7", "6d10 · vs 7", "6d10t7"),
        ("1d20 vs 15", "1d20 · vs 15", ">= 15"),
    ],
)
def test_other_bots_shorthand_keeps_its_meaning_and_gains_a_hint(text, read_as, hint):
    assert read(text) == read_as
    assert hint in parse(text)[0].hint


def test_advantage_goes_to_the_only_d20():
    assert read("1d4+1d20 adv") == "1d4 + 2d20kh1"
    assert read("2d6+1d4 dis") == "3d6kl2 + 1d4"


@pytest.mark.parametrize("text", ["1d20+5 vs 15", "2d6 vs 8"])
def test_counting_successes_is_suggested_only_for_a_pool(text):
    assert "successes" not in parse(text)[0].hint


@pytest.mark.parametrize(
    "text",
    ["2d6>=8", "1d20>=7", "2d6+5>=6", "-1d4", "d20 adv>=7", "8d10t7>=3",
     "3+d20", "3 + d20", "30 +d20", "2 d 6", "1 d20", "2 2d6", "3d6!", "3d6! ! fire", "3d6![a ! b]",
     "4d10t8 # c", "2d6 a bite", "2d6 I run", "2d6 hp", "2d6 x-ray", "max(d8!,d6!)>=4"],
)  # fmt: skip
def test_plain_rolls_get_no_hint(text):
    assert parse(text)[0].hint == ""


SAVED = {
    "stab": "1d20+5", "Big stab": "stab+1d4", "stats": "2#3d6", "check": "2d6>=8 to climb",
    "Shoot": "2d6+Shoot",
    "ping": "pong+1", "pong": "ping+1", "dagger": "1d4", "long": "dagger+" * 20 + "1",
}  # fmt: skip
NAMES = Names(SAVED, {"Shoot": 6, "Ranged Attack": 2, "Luck": -1, "Wits": 5}.get)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("stab+2", "(1d20 + 5)[stab] + 2"),
        ("2*STAB", "2 × (1d20 + 5)[stab]"),
        ("(stab)*2", "((1d20 + 5)[stab]) × 2"),
        ("2#stab", "1d20 + 5; 1d20 + 5"),
        ("stab adv", "2d20kh1 + 5"),
        ("stab, dagger", "1d20 + 5; 1d4"),
        ("stab the guard", "1d20 + 5 · the guard"),
        ("stab: 2d6", "2d6 · stab"),
        ("big stab", "(1d20 + 5)[stab] + 1d4"),
        ("2#stats", "3d6; 3d6; 3d6; 3d6"),
        ("check+1", "2d6[check] + 1 ≥ 8 · to climb"),
        ("2d6+Ranged Attack at the door", "2d6 + 2[Ranged Attack] · at the door"),
        ("2d6 - Luck", "2d6 − (−1)[Luck]"),
        ("2d6 plus Wits", "2d6 + 5[Wits]"),
        ("Shoot", "2d6 + 6[Shoot]"),
        ("1d6+@Shoot+@{Wits}", "1d6 + 6[Shoot] + 5[Wits]"),
        ("2d6 stab", "2d6 · stab"),
    ],
)
def test_names(text, read_as):
    assert read(text, NAMES) == read_as
    assert parse(read_as) == parse(text, NAMES)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ping", "refer to itself"),
        ("stats+1", "several rolls"),
        ("check>=3", "goal of its own"),
        ("1d6+Shoot", "both a saved roll and a figure"),
        ("2d6 - Wits test", "could subtract"),
        ("Wits+1", "no dice"),
        ("11#stats", "separate rolls"),
        ("long+long", "written out"),
        ("stab 1d6", "two rolls"),
        ("2d6 fire + Wits", "could do a sum"),
        ("2d6 times Wits", "could do a sum"),
        ("3 stab", "3#stab"),
    ],
)
def test_names_that_cannot_be_rolled(text, why):
    with pytest.raises(Refusal, match=why):
        parse(text, NAMES)


def test_saved_rolls_that_multiply_are_cut_short():
    saved = {f"roll{n}": f"roll{n + 1}+roll{n + 1}" for n in range(60)} | {"roll60": "1"}
    with pytest.raises(Refusal, match="written out"):
        parse("roll0", Names(saved))


TWEAKS = "kh2 kl1 dl1 dh1 ! !! !!3 e2 xo xo>2 x>=3 x<3 r1 ro<3 rr>2 ir2 mi2 ma3 t3 cs<3 cs=4 f1 f=2"
THROWS = st.builds(
    lambda dice, tweaks: dice + "".join(tweaks),
    st.sampled_from(["3d6", "4d4", "5d10", "3d%", "d20", "4dF"]),
    st.lists(st.sampled_from(TWEAKS.split()), max_size=3),
)
SUMS = st.recursive(
    THROWS | st.integers(1, 99).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["max({}, {})", "{{{},3,{}}}kl2"]), inner, inner)
        | st.builds(str.format, st.sampled_from(["({})", "-{}", "({})[fire, 2]", "{}[L]"]), inner)
    ),
    max_leaves=4,
)


@given(SUMS, st.sampled_from(["", " >= 3", " < 1d4", " = 2", " <= -1"]), st.sampled_from(["", " adv", " luck"]))
def test_what_is_printed_can_be_typed_back(dice, goal, tail):
    try:
        rolls = parse(dice + goal + tail)
    except Refusal:
        assume(False)
    assert parse(printed(rolls[0])) == rolls


def test_the_longest_chains_end():
    assert evaluate(parse_amount("1d6!!"), lambda _: 6)[0] == 6 * 21
    assert evaluate(parse_amount("1d6x>=5t5"), lambda _: 5)[0] == 21
    assert evaluate(parse_amount("1d6rr<3"), Script(*[1] * 20, 2))[0] == 2


def test_a_fault_after_a_count_from_the_sheet_is_pointed_at():
    with pytest.raises(Refusal, match=r"makes no sense from “\)”"):
        parse("(Shoot)d6)", Names(value_of={"Shoot": 6}.get))
