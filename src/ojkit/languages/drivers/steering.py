"""Puts `random` under the control of a plan, and records a generator's draws.

A draw is an integer between two bounds, made at a site: one place in the generator's code. The
plan is a file. Its first line is MODE SEED SIZE BUDGET, and pairs of SITE VALUE follow. When the
generator ends, the file holds its draws instead, as SITE LOW HIGH VALUE. The modes:

own      `random` as it is, but seeded; nothing is recorded
record   the same values, recorded
small    values within about SIZE of zero
extreme  some sites small, and others anywhere in their range or at its ends
largest  the first SIZE values of each site at their upper bound
replay   each site takes its values from the plan in order; those of site 0 serve any site
"""
from __future__ import annotations

import _random
import atexit
import os
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    Chooser = Callable[[int, int], int]

Random = random.Random
STEERED = "randrange randint choice choices sample shuffle random uniform getrandbits".split()
REAL = {name: getattr(Random, name) for name in STEERED + ["seed"]}
FRACTIONS = 1 << 53  # random() is a draw below this, divided by it
LIMB = 1 << 62  # a wider range takes several draws
OVER_BUDGET = 3  # the exit status of a generator that draws on and on

mode, size, budget = "own", 0, 0
dice = _random.Random(0)
planned: dict[int, list[int]] = {}
choosers: dict[int, Chooser] = {}
draws: list[int] = []
is_narrow = False  # whether every site keeps to two or three values, so that equal ones meet
is_inside_real = False


def below(end: int) -> int:
    return dice.getrandbits(end.bit_length() + 16) % end


def anywhere(low: int, high: int) -> int:
    return low + below(high - low + 1)


def near_zero(reach: int) -> Chooser:
    def choose(low: int, high: int) -> int:
        centre = min(max(0, low), high)
        return anywhere(max(low, centre - reach), min(high, centre + reach))

    return choose


def new_chooser(site: int, is_fraction: bool) -> Chooser:
    """Each site keeps one habit for the whole input."""
    if mode == "replay":
        queue = planned.get(site) or planned.get(0, [])
        return lambda low, high: min(max(queue.pop() if queue else 0, low), high)
    if mode == "largest":
        left = iter(range(size))
        return lambda low, high: anywhere(low, high) if next(left, None) is None else high
    habit = below(8)
    if mode == "extreme" and habit < (6 if choosers else 2):  # the first draw is mostly a count
        at_top = lambda low, high: max(low, high - below(2))
        at_ends = lambda low, high: (low, high)[below(2)]
        return (anywhere, at_top, anywhere, at_top, anywhere, at_ends)[habit]
    if is_fraction and habit < 4:
        return anywhere  # it may be a probability
    if is_fraction and habit < 6:
        return lambda low, high: low + (high - low + 1) * below(size + 1) // (size + 1)
    if is_fraction:
        return near_zero(FRACTIONS // 10 ** (1 + below(9)) * size)  # or be scaled to a count
    if not choosers:  # the smallest counts would come too often
        return lambda low, high: max(near_zero(size)(low, high), near_zero(size)(low, high), key=abs)
    if habit == 0 or is_narrow:
        return near_zero(1 + below(2))
    return near_zero(10 * size if habit == 1 else size)


def caller() -> int:
    """The site of the call into `random`, with the calls of the helpers around it."""
    frame, site = sys._getframe(2), 0
    for _ in range(4):
        code = frame.f_code
        site = (site * 1000003 + code.co_firstlineno * 4099 + frame.f_lasti) % LIMB
        if code.co_name[0] == "<" and code.co_name != "<lambda>" or not frame.f_back:
            break
        frame = frame.f_back
    return site + 1


def draw(site: int, low: int, high: int, natural: int | None, is_fraction: bool = False) -> int:
    if low <= -LIMB or high >= LIMB:
        return draw_wide(site, low, high, natural)
    if natural is None:
        if site not in choosers:
            choosers[site] = new_chooser(site, is_fraction)
        natural = choosers[site](low, high)
    draws.extend((site, low, high, natural))
    if len(draws) > 4 * budget:
        os._exit(OVER_BUDGET)
    return natural


def draw_wide(site: int, low: int, high: int, natural: int | None) -> int:
    """The distance from zero, as a number of further limbs and then the limbs."""
    centre, span, offset = min(max(0, low), high), high - low + 1, 0
    known = None if natural is None else (natural - centre) % span
    most = span.bit_length() // 62
    further = most if mode == "extreme" or known is not None else None if mode != "small" else 0
    for limb in range(1 + draw(site + 1, 0, most, further)):
        part = None if known is None else known // LIMB**limb % LIMB
        offset += draw(site + 2, 0, min(LIMB - 1, (span - 1) // LIMB**limb), part) * LIMB**limb
    return low + (centre - low + offset) % span


def real(name: str, *arguments: Any, **options: Any) -> Any:
    """When recording, what `random` itself gives; otherwise None."""
    global is_inside_real
    if mode != "record":
        return None
    is_inside_real = True
    try:
        return REAL[name](*arguments, **options)
    finally:
        is_inside_real = False


def bounds(items: Sequence) -> tuple[int, int]:
    """Neighbouring integers are drawn as themselves, to shrink towards zero; others by index."""
    if isinstance(items, range) and items.step == 1:
        return items.start, items.stop - 1
    return 0, ((items[-1] - items[0]) // items.step if isinstance(items, range) else len(items) - 1)


def pick(site: int, self: Random, items: Sequence) -> Any:
    if not len(items[:1] if isinstance(items, range) else items):
        raise IndexError("cannot choose from an empty range or sequence")
    low, high = bounds(items)
    return items[draw(site, low, high, real("randrange", self, low, high + 1)) - low]


def arrange(site: int, items: Sequence, count: int, natural: list[int] | None) -> list:
    """`count` different items. A draw of one that is taken means the first that is free."""
    (low, high), taken, free = bounds(items), {}, 0
    for at in range(count):
        index = draw(site, low, high, natural and natural[at] + low) - low
        if index in taken:
            while free in taken:
                free += 1
            index = free
        taken[index] = items[index]
    return list(taken.values())


class Steered:
    """The methods that replace those of Random."""

    def randrange(self: Random, start: int, stop: int | None = None, step: int = 1) -> int:
        if is_inside_real:
            return REAL["randrange"](self, start, stop, step)
        start, stop = (0, start) if stop is None else (start, stop)
        return pick(caller(), self, range(int(start), int(stop), int(step)))

    def randint(self: Random, a: int, b: int) -> int:
        if a > b:
            raise ValueError("empty range for randint(%s, %s)" % (a, b))
        return draw(caller(), int(a), int(b), real("randint", self, a, b))

    def getrandbits(self: Random, k: int) -> int:
        if is_inside_real:
            return REAL["getrandbits"](self, k)
        return draw(caller(), 0, (1 << k) - 1, real("getrandbits", self, k))

    def choice(self: Random, seq: Sequence) -> Any:
        return pick(caller(), self, seq)

    def choices(self: Random, population: Sequence, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list:
        if weights is not None or cum_weights is not None or not len(population):
            return REAL["choices"](self, population, weights, cum_weights=cum_weights, k=k)
        site, (low, high) = caller(), bounds(population)
        naturals = real("choices", self, range(low, high + 1), k=k) or [None] * k
        return [population[draw(site, low, high, natural) - low] for natural in naturals]

    def sample(self: Random, population: Sequence, k: int, *, counts: Any = None) -> list:
        if counts is not None:
            population = [item for item, count in zip(population, counts) for _ in range(count)]
        items = population if hasattr(population, "__getitem__") else tuple(population)
        if not 0 <= k <= len(items):
            raise ValueError("sample larger than the population, or negative")
        return arrange(caller(), items, k, real("sample", self, range(len(items)), k)) if k else []

    def shuffle(self: Random, x: list) -> None:
        order = list(range(len(x)))
        real("shuffle", self, order)
        for at, item in enumerate(arrange(caller(), list(x), len(x), order if mode == "record" else None)):
            x[at] = item

    def random(self: Random) -> float:
        return REAL["random"](self) if is_inside_real else fraction(caller(), self, 0)

    def uniform(self: Random, a: float, b: float) -> float:
        zero = min(max(0, int(a / (a - b) * FRACTIONS)), FRACTIONS - 1) if a != b else 0
        return a + (b - a) * fraction(caller(), self, zero)


def fraction(site: int, self: Random, zero: int) -> float:
    """A number from 0 up to 1, which shrinks towards `zero / FRACTIONS`."""
    natural = int(REAL["random"](self) * FRACTIONS) - zero if mode == "record" else None
    return (draw(site, -zero, FRACTIONS - 1 - zero, natural, True) + zero) / FRACTIONS


def steer(plan: str) -> None:
    global mode, size, budget, is_narrow
    with open(plan, "rb") as file:
        name, *words = file.read().split()
    mode, (seed, size, budget, *pairs) = name.decode(), map(int, words)
    for at in reversed(range(0, len(pairs), 2)):
        planned.setdefault(pairs[at], []).append(pairs[at + 1])
    dice.seed(seed)
    is_narrow = below(5) == 0
    spare_seeds = iter(range(seed, 1 << 128, 1 << 64))

    def seed_anyway(self: Random, a: Any = None, version: int = 2) -> None:
        REAL["seed"](self, next(spare_seeds) if a is None else a, version)

    def write_draws() -> None:
        os.remove(plan)  # truncating instead makes ext4 flush to disk
        with open(plan, "wb") as file:
            file.write(" ".join(map(str, draws)).encode())

    replaced = {name: getattr(Steered, name) for name in STEERED if mode != "own"}
    for name, method in {**replaced, "seed": seed_anyway}.items():
        setattr(Random, name, method)
        setattr(random, name, getattr(random._inst, name))
    random.seed()
    atexit.register(write_draws)
