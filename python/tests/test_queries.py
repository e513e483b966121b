import math
from collections.abc import Callable
from typing import Any

import numpy
import pytest

import whowins

Fields = Callable[..., dict[str, Any]]


def test_card_answers_have_the_fields_of_the_command(fields: Fields) -> None:
    answer = whowins.cards(31, deck="1-6x4", played=[6, 6, 6, 6, 5, 4], values="distance,grundy")
    flags = ["--deck", "1-6x4", "--played", "6,6,6,6,5,4", "--with", "distance,grundy"]
    expected = fields("cards", 31, *flags)
    assert expected["sum"] == -2
    assert {name: getattr(answer, name) for name in expected} == expected


def test_a_position_may_be_given_by_its_cards_left() -> None:
    by_state = whowins.cards(sum=14, left=[2, 3, 2, 3, 3, 2])
    assert by_state == whowins.cards(24, played=[3, 6, 1])


def test_a_huge_total_is_answered_from_the_period() -> None:
    answer = whowins.cards(7 * 10**5000 + 3, deck=range(1, 7), copies=math.inf, played=[1])
    assert (answer.sum, answer.moves, answer.source) == (7 * 10**5000 + 2, [2], "period")


def test_the_quick_classic_path_agrees_with_the_solver() -> None:
    piles = [*range(30), 2**64 - 1, 2**64]
    for n in piles:
        for m in piles:
            assert whowins.wythoff(n, m) == whowins.wythoff(n, m, threads=1)


def test_piles_are_integers_of_any_size() -> None:
    k = 10**6000
    a, b = whowins.pair(k)
    assert (a, b) == ((k + math.isqrt(5 * k * k)) // 2, a + k)
    assert whowins.wythoff(a, b).outcome == "loss"
    assert (a, b) in whowins.wythoff(a, b + 9).moves
    assert whowins.wythoff(numpy.int16(5), 8.0).moves == [(4, 7), (5, 3)]


@pytest.mark.parametrize(
    ("call", "exception", "cause"),
    [
        (lambda: whowins.wythoff(-1, 2), whowins.InputError, "negative"),
        (lambda: whowins.wythoff(1.5, 2), whowins.InputError, "1.5"),
        (lambda: whowins.pair(1e30), whowins.InputError, "no exact whole number"),
        (lambda: whowins.wythoff("5", 8), TypeError, "integer"),
        (lambda: whowins.wythoff(5, 8, deck="1"), TypeError, "'deck'"),
        (lambda: whowins.wythoff(5, 8, values=["grundi"]), ValueError, "choose moves"),
        (lambda: whowins.wythoff(5, 8, rule="i % m == 0"), ValueError, "division by zero"),
        (lambda: whowins.cards(played=[7]), ValueError, "7"),
        (lambda: whowins.cards(memory="lots"), ValueError, "no size"),
        (lambda: whowins.square(10**4, "grundy", memory="9M"), whowins.TooLargeError, "memory"),
        (lambda: whowins.square(10**18), whowins.TooLargeError, "memory"),
        (lambda: whowins.verify("a == flor(k)", pairs=9), ValueError, "did you mean 'floor'"),
        (lambda: whowins.verify("win"), TypeError, "bound="),
        (lambda: whowins.open("none.wwt"), FileNotFoundError, "none.wwt"),
        (lambda: whowins.save("t.xlsx", totals=24), ValueError, "'xlsx' is no format"),
    ],
)
def test_errors_name_their_cause(
    call: Callable[[], object], exception: type[Exception], cause: str
) -> None:
    with pytest.raises(exception, match=cause):
        call()


def test_a_deck_may_map_values_to_copies() -> None:
    assert whowins.cards(24, deck=dict.fromkeys(range(1, 7), 3)) == whowins.cards(24)
    assert whowins.cards(700, deck={1: float("inf"), 2: float("inf")}).moves == [1]
    with pytest.raises(TypeError, match="played= takes a list"):
        whowins.cards(24, played={1: 2})
    with pytest.raises(TypeError, match="deck= takes a list"):
        whowins.cards(24, deck=b"1-6")


def test_copies_that_go_to_one_item_alone_are_pointed_out() -> None:
    with pytest.warns(UserWarning, match="100 copies go only to the 4"):
        whowins.cards(24, deck="1,3,4x100")


def test_a_strength_is_not_rounded(fields: Fields) -> None:
    strength = whowins.cards(24, values="strength").strength
    assert strength != round(strength, 6) == fields("cards", 24, "--with", "strength")["strength"]
