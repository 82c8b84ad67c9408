"""Puts `random` under the control of the harness, and records a generator's draws.

A draw is an integer between two bounds. A site is one call in the generator's code that draws.
The harness's plan gives each site a strategy, such as "always the upper bound", and may give it
values to use first. stress/generator/plan.rs has the formats of the plan and of the record.
"""
from __future__ import annotations

import _random
import atexit
import itertools
import os
import random
import sys
from bisect import bisect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, ClassVar, Iterable, MutableSequence, Sequence, TypeVar

    Chooser = Callable[[int, int], int]  # gives a value between two bounds
    Item = TypeVar("Item")

Random = random.Random
REAL_CHOICES, REAL_SEED = Random.choices, Random.seed
# An object with the real methods, which raise the errors of this version of Python.
REAL: Random = type("Real", (Random,), {name: getattr(Random, name) for name in dir(Random) if name[0] != "_"})(0)
SHARED: Random = vars(random)["_inst"]  # the object behind the module's functions
FRACTIONS = 1 << 53  # random() is a draw below this, divided by it
FRACTION_STEP = FRACTIONS // 10_000  # what counts as 1 where a fraction is scaled to a size
LIMB_BITS = 62
LIMB = 1 << LIMB_BITS  # a wider range is recorded as several draws
OVER_BUDGET = 3  # the exit status of a generator that draws on and on
ANY_SITE = 0
PLAIN_SEQUENCES = frozenset((list, tuple, str, range))
# Code that no function of the user's calls, so that its callers need not tell sites apart.
OUTERMOST = frozenset(("<module>", "<listcomp>", "<genexpr>", "<setcomp>", "<dictcomp>"))


class Plan:
    record = b""  # the path of the file for the record
    seed = 0
    budget = 0  # the draws after which the generator is ended
    relax_after = 0  # the draws after which every strategy gives way to one that lets it finish
    recorded = 0  # the draws that are written down
    strategies: ClassVar[dict[int, tuple[str, int]]] = {}
    values: ClassVar[dict[int, list[int]]] = {}  # last to first


class Site:
    __slots__ = ("name", "low", "high", "step", "source", "strategy", "choose", "queue", "reached")

    def __init__(self, name: int, low: int, high: int, step: int) -> None:
        self.name, self.low, self.high, self.step = name, low, high, step
        # Each site has random numbers of its own, so that it draws the same whatever the others do.
        self.source = _random.Random(Plan.seed << 16 | len(sites))
        self.reached = 0
        self.queue = Plan.values.get(name) or Plan.values.get(ANY_SITE)
        self.strategy, number = Plan.strategies.get(name) or Plan.strategies[ANY_SITE]
        self.choose: Chooser = STRATEGIES[self.strategy](self, number)
        if self.queue:
            self.choose = given_first(self.queue, self.choose)


sites: dict[int, Site] = {}
draws: list[int] = []
count = 0
next_to_note = 0  # up to this count, a draw needs no more than counting


def nearest_zero(low: int, high: int) -> int:
    return low if low > 0 else high if high < 0 else 0


def given_first(queue: list[int], then: Chooser) -> Chooser:
    return lambda low, high: min(max(queue.pop(), low), high) if queue else then(low, high)


def anywhere(site: Site, _: int) -> Chooser:
    fraction, bits = site.source.random, site.source.getrandbits

    def choose(low: int, high: int) -> int:
        span = high - low + 1
        if span < 1 << 40:
            return low + int(fraction() * span)
        return low + bits(span.bit_length() + 16) % span

    return choose


def near_zero(site: Site, distance: int) -> Chooser:
    choose_any = anywhere(site, 0)
    distance *= site.step

    def choose(low: int, high: int) -> int:
        centre = nearest_zero(low, high)
        return choose_any(max(low, centre - distance), min(high, centre + distance))

    if site.step == 1:
        return choose
    # A fraction that is drawn once may be scaled to a size. One that is drawn often is a chance.
    turns = itertools.count()
    return lambda low, high: (choose_any if next(turns) else choose)(low, high)


def of_size(site: Site, size: int) -> Chooser:
    def choose(low: int, high: int) -> int:
        centre = nearest_zero(low, high)
        value = min(high, centre + size * site.step)
        site.reached = max(site.reached, (value - centre) // site.step)
        return value

    return choose


def at_bounds(site: Site, sixteenths_high: int) -> Chooser:
    bits = site.source.getrandbits
    return lambda low, high: high if bits(4) < sixteenths_high else low


def all_equal(site: Site, _: int) -> Chooser:
    value = anywhere(site, 0)(site.low, site.high)
    return lambda low, high: min(max(value, low), high)


def rising(site: Site, length: int) -> Chooser:
    turns = itertools.count()
    return lambda low, high: low + next(turns) % length * (high - low + 1) // length


def falling(site: Site, length: int) -> Chooser:
    mirrored = rising(site, length)
    return lambda low, high: low + high - mirrored(low, high)


def counting(site: Site, _: int) -> Chooser:
    turns = itertools.count(1)
    step = 1 if site.step == 1 else FRACTIONS * 5 // 13
    return lambda low, high: low + (nearest_zero(low, high) - low + next(turns) * step) % (high - low + 1)


STRATEGIES: dict[str, Callable[[Site, int], Chooser]] = {
    "simplest": lambda site, _: nearest_zero,
    "low": lambda site, _: lambda low, high: low,
    "high": lambda site, _: lambda low, high: high,
    "any": anywhere,
    "near": near_zero,
    "size": of_size,
    "bounds": at_bounds,
    "equal": all_equal,
    "rising": rising,
    "falling": falling,
    "counting": counting,
}


def caller(low: int, high: int, step: int = 1) -> Site:
    """The site of the call into `random`, with the calls of the user's helpers around it."""
    frame = sys._getframe(2)
    code = frame.f_code
    name = (code.co_firstlineno << 20) + frame.f_lasti + 1
    if code.co_name not in OUTERMOST:
        for _ in range(3):
            frame = frame.f_back or frame
            code = frame.f_code
            name = (name * 1000003 + (code.co_firstlineno << 20) + frame.f_lasti) % LIMB + 1
            if code.co_name in OUTERMOST:
                break
    site = sites.get(name)
    if site is None:
        site = sites[name] = Site(name, low, high, step)
    return site


def note(site: Site, low: int, high: int, value: int) -> int:
    """Counts and records a draw, and acts if the count has come to a limit."""
    global count, next_to_note
    count += 1
    if count <= Plan.recorded:
        draws.extend((site.name, low, high, value))
        next_to_note = count
    else:
        next_to_note = Plan.relax_after - 1 if count < Plan.relax_after else Plan.budget
    if count == Plan.relax_after:
        for each in sites.values():
            each.choose = nearest_zero if each.strategy == "size" else anywhere(each, 0)
    if count > Plan.budget:
        write_record()
        os._exit(OVER_BUDGET)
    return value


def draw(site: Site, low: int, high: int) -> int:
    global count
    if count < next_to_note:  # nearly every draw of a large input
        count += 1
        return site.choose(low, high)
    if low <= -LIMB or high >= LIMB:
        return draw_wide(site, low, high)
    return note(site, low, high, site.choose(low, high))


def draw_wide(site: Site, low: int, high: int) -> int:
    """A draw from a range that is too wide for the record.

    It is recorded as its offset from the simplest value, in digits of base LIMB: first the number of
    digits after the first, and then the digits, lowest first.
    """
    simplest, span = nearest_zero(low, high), high - low + 1
    # The strategy chooses the whole value. Given values stand for those parts, one by one.
    chosen = None if site.queue else digits_of((site.choose(low, high) - simplest) % span)
    widest = digits_of(span - 1)
    further = site.choose(0, len(widest) - 1) if chosen is None else len(chosen) - 1
    note(site, 0, len(widest) - 1, further)
    digits = []
    for place in range(1 + further):
        most = widest[-1] if place == len(widest) - 1 else LIMB - 1
        digits.append(note(site, 0, most, site.choose(0, most) if chosen is None else chosen[place]))
    return low + (simplest - low + number_of(digits)) % span


def digits_of(number: int) -> list[int]:
    """A number's digits in base LIMB, lowest first. Going by its binary text takes linear time."""
    bits = format(number, "b")
    return [int(bits[max(0, end - LIMB_BITS) : end], 2) for end in range(len(bits), 0, -LIMB_BITS)]


def number_of(digits: list[int]) -> int:
    return int("".join(format(digit, "b").zfill(LIMB_BITS) for digit in reversed(digits)), 2)


def bounds(items: Sequence[object]) -> tuple[int, int]:
    """Neighbouring integers are drawn as themselves, to shrink towards zero; others by index."""
    if not isinstance(items, range):
        return 0, len(items) - 1
    if items.step == 1:
        return items.start, items.stop - 1
    return 0, ((items[-1] - items[0]) // items.step if items else -1)


def arrange(site: Site, items: Sequence[Item], wanted: int) -> list[Item]:
    """Different items. A draw of one that is taken means the first that is free."""
    low, high = bounds(items)
    if site.strategy == "any" and not site.queue:
        return [items[note(site, low, high, low + at) - low] for at in fair_sample(site, len(items), wanted)]
    taken: dict[int, Item] = {}
    free = 0
    for _ in range(wanted):
        index = draw(site, low, high) - low
        if index in taken:
            while free in taken:
                free += 1
            index = free
        taken[index] = items[index]
    return list(taken.values())


def fair_sample(site: Site, length: int, wanted: int) -> list[int]:
    """The start of a Fisher-Yates shuffle, which keeps only the places that it has changed."""
    moved: dict[int, int] = {}
    chosen = []
    for at in range(wanted):
        other = site.choose(at, length - 1)
        chosen.append(moved.get(other, other))
        moved[other] = moved.get(at, at)
    return chosen


class Steered:
    """The methods that replace those of Random. Any unusual call first goes to REAL, which may refuse it."""

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        first, end = (0, start) if stop is None else (start, stop)
        if type(first) is not int or type(end) is not int or first >= end or type(step) is not int or step != 1:
            REAL.randrange(start, stop, step)
        items = range(int(first), int(end), int(step))
        low, high = bounds(items)
        return items[draw(caller(low, high), low, high) - low]

    def randint(self, a: int, b: int) -> int:
        if type(a) is not int or type(b) is not int or a > b:
            REAL.randint(a, b)
            a, b = int(a), int(b)
        return draw(caller(a, b), a, b)

    def getrandbits(self, k: int) -> int:
        REAL.getrandbits(k)
        high = (1 << int(k)) - 1
        return draw(caller(0, high), 0, high)

    def choice(self, seq: Sequence[Item]) -> Item:
        if type(seq) not in PLAIN_SEQUENCES or not len(seq):
            REAL.choice(seq)
        low, high = bounds(seq)
        return seq[draw(caller(low, high), low, high) - low]

    def choices(
        self,
        population: Sequence[Item],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Item]:
        if weights is not None or cum_weights is not None or not len(population):
            return REAL_CHOICES(SHARED, population, weights, cum_weights=cum_weights, k=k)
        low, high = bounds(population)
        site = caller(low, high)
        return [population[draw(site, low, high) - low] for _ in range(k)]

    def sample(self, population: Sequence[Item], k: int, *, counts: Iterable[int] | None = None) -> list[Item]:
        if counts is not None:
            counts = list(counts)
            REAL.sample(population, k, counts=counts)  # type: ignore[call-arg]  # Python 3.8 refuses it
            ends = list(itertools.accumulate(counts))
            return [population[bisect(ends, at)] for at in self.sample(range(sum(counts)), k)]
        if type(population) not in PLAIN_SEQUENCES or type(k) is not int or not 0 <= k <= len(population):
            REAL.sample(population, k)
        items = population if hasattr(population, "__getitem__") else tuple(population)
        return arrange(caller(*bounds(items)), items, k) if k else []

    def shuffle(self, x: MutableSequence[Item]) -> None:
        # By index, as the real one does: a dict has no other items, and a set has none.
        items = [x[at] for at in range(len(x))] if len(x) > 1 else []
        for at, item in enumerate(arrange(caller(0, len(items) - 1), items, len(items)) if items else []):
            x[at] = item

    def random(self) -> float:
        # Not from 0: generators count on random() never giving exactly 0.0.
        return draw(caller(1, FRACTIONS - 1, FRACTION_STEP), 1, FRACTIONS - 1) / FRACTIONS

    def uniform(self, a: float, b: float) -> float:
        # The draw is counted from the place of 0.0, so that it shrinks towards that.
        zero = min(max(0, int(a / (a - b) * FRACTIONS)), FRACTIONS - 1) if a != b else 0
        low, high = 1 - zero, FRACTIONS - 1 - zero
        return a + (b - a) * ((draw(caller(low, high, FRACTION_STEP), low, high) + zero) / FRACTIONS)


def read_plan() -> None:
    Plan.record, *lines = sys.stdin.buffer.read().split(b"\n")
    numbers, strategies, values = (line.split() for line in lines)
    Plan.seed, Plan.budget, Plan.relax_after, Plan.recorded = map(int, numbers)
    for site, strategy, number in zip(strategies[::3], strategies[1::3], strategies[2::3]):
        Plan.strategies[int(site)] = strategy.decode(), int(number)
    for site, value in zip(values[-2::-2], values[::-2]):
        Plan.values.setdefault(int(site), []).append(int(value))


def write_record() -> None:
    table = [
        number
        for site in sites.values()
        for number in (site.name, max(site.low, -LIMB), min(site.high, LIMB), min(site.reached, LIMB))
    ]
    with open(Plan.record, "wb") as file:
        file.write("\n".join(" ".join(map(str, line)) for line in ([count], table, draws)).encode())


def steer() -> None:
    """Reads the plan and follows it. One without strategies only seeds `random`."""
    read_plan()
    spare_seeds = itertools.count(Plan.seed, 1 << 64)

    def seed_anyway(self: Random, a: int | float | str | bytes | None = None, version: int = 2) -> None:
        REAL_SEED(self, next(spare_seeds) if a is None else a, version)

    replaced = {name: method for name, method in vars(Steered).items() if Plan.strategies and name[0] != "_"}
    for name, method in {**replaced, "seed": seed_anyway}.items():
        setattr(Random, name, method)
        setattr(random, name, getattr(SHARED, name))
    random.seed()
    atexit.register(write_record)
