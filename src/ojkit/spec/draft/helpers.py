"""The functions that a draft may call. Their types are in comments, which a draft leaves out."""
from random import choice, choices, randint, sample
from typing import Iterator, List, Sequence, Set, Tuple, TypeVar  # noqa: F401

Item = TypeVar("Item")
Edge = Tuple[int, int]


def other_than(taken, low, high):
    # type: (List[int], int, int) -> int
    """A number from low to high that is none of those taken."""
    taken = sorted({value for value in taken if low <= value <= high})
    number = randint(low, high - len(taken))
    for value in taken:
        number += number >= value
    return number


def unused(item, used, spare):
    # type: (Item, Set[Item], Iterator[Item]) -> Item
    """The item, or the next spare one if it has been used."""
    while item in used:
        item = next(spare)
    used.add(item)
    return item


def with_marks(count, fillers, marks):
    # type: (int, Sequence[Item], Sequence[Item]) -> List[Item]
    """So many cells. Each mark is put in one of them, and the others get fillers."""
    cells = choices(fillers, k=count)
    for mark, place in zip(marks, sample(range(count), len(marks))):
        cells[place] = mark
    return cells


def as_rows(cells, width):
    # type: (List[Item], int) -> List[List[Item]]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def symmetric(grid):
    # type: (List[List[Item]]) -> List[List[Item]]
    """The grid with its upper half mirrored into the lower."""
    return [[grid[min(i, j)][max(i, j)] for j in range(len(grid))] for i in range(len(grid))]


def fill_diagonal(grid, value):
    # type: (List[List[Item]], Item) -> None
    for i, row in enumerate(grid):
        row[i] = value


def fill_border(grid, value):
    # type: (List[List[Item]], Item) -> None
    for row in grid:
        row[0] = row[-1] = value
    for j in range(len(grid[0])):
        grid[0][j] = grid[-1][j] = value


def spaced_text(letters, length):
    # type: (str, int) -> List[str]
    """The letters of a text whose spaces stand alone, between its words."""
    text = []  # type: List[str]
    for place in range(length):
        may_be_space = 0 < place < length - 1 and text[-1] != " "
        text.append(choice(letters + " " if may_be_space else letters))
    return text


def tree(vertices):
    # type: (range) -> List[Edge]
    """The edges of a tree, with any vertex in any place."""
    order = sample(vertices, len(vertices))
    return [(order[randint(0, i - 1)], order[i]) for i in range(1, len(order))]


def more_edges(edges, count, vertices, loops):
    # type: (List[Edge], int, range, bool) -> List[Edge]
    """The edges, filled up to so many."""
    while len(edges) < count:
        u = choice(vertices)
        edges.append((u, choice(vertices) if loops else other_than([u], vertices[0], vertices[-1])))
    return edges


def without_repeats(edges, vertices):
    # type: (List[Edge], range) -> List[Edge]
    """The edges, with a new one in the place of each that comes again."""
    used = set()  # type: Set[Edge]
    spare = ((u, v) for u in vertices for v in range(u + 1, vertices.stop))
    return [unused((min(edge), max(edge)), used, spare) for edge in edges]


def shuffled(edges):
    # type: (List[Edge]) -> List[Edge]
    """The edges in any order, and each in either direction."""
    return [(v, u) if randint(0, 1) else (u, v) for u, v in sample(edges, len(edges))]


def without_cycles(edges, vertices):
    # type: (List[Edge], range) -> List[Edge]
    """The edges, each turned so that it goes forward in one random order of the vertices."""
    rank = dict(zip(vertices, sample(vertices, len(vertices))))
    return [(u, v) if rank[u] < rank[v] else (v, u) for u, v in edges]
