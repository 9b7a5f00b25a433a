from collections import Counter

from tabletui.core.chance import Chance


def chi_squared(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_dice_are_uniform():
    rolls = Counter(Chance("1").below(6, "die", turn) for turn in range(60_000))
    assert chi_squared(rolls, 6) < 20.5  # which fair dice exceed once in a thousand


def test_one_die_says_nothing_of_the_next():
    pairs = Counter((Chance(str(n)).below(6, 0), Chance(str(n)).below(6, 1)) for n in range(18_000))
    assert chi_squared(pairs, 36) < 66.6


def test_shuffles_are_uniform():
    orders = Counter(Chance(str(seed)).shuffled("abcd", "deck") for seed in range(12_000))
    assert chi_squared(orders, 24) < 49.7


def test_a_seed_gives_the_same_answers_on_every_python():
    assert [Chance("1").below(6, "die", n) for n in range(8)] == [1, 0, 4, 2, 5, 2, 3, 4]
    assert "".join(Chance("1").shuffled("abcdef", "deck")) == "fabedc"


def test_a_seed_cannot_pose_as_another_seeds_question():
    assert Chance("a|b").fraction("c") != Chance("a").fraction("b", "c")
