"""Carving and searching mazes on any graph, whatever the shape of its cells."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from ..dice import Dice

Node = TypeVar("Node")
Links = Mapping[Node, Sequence[Node]]


def carve_dfs(neighbours: Links[Node], dice: Dice) -> list[tuple[Node, Node]]:
    """A spanning tree by depth-first search: long corridors and few junctions."""
    stack = [dice.choice(list(neighbours))]
    seen = set(stack)
    passages = []
    while stack:
        fresh = [node for node in neighbours[stack[-1]] if node not in seen]
        if not fresh:
            stack.pop()
            continue
        node = dice.choice(fresh)
        passages.append((stack[-1], node))
        seen.add(node)
        stack.append(node)
    return passages


def carve_wilson(neighbours: Links[Node], dice: Dice) -> list[tuple[Node, Node]]:
    """A uniformly drawn spanning tree, by loop-erased random walks."""
    tree = {dice.choice(list(neighbours))}
    passages = []
    for origin in neighbours:
        # Keeping only the last exit from each node erases the walk's loops.
        last_exit: dict[Node, Node] = {}
        node = origin
        while node not in tree:
            last_exit[node] = dice.choice(neighbours[node])
            node = last_exit[node]
        node = origin
        while node not in tree:
            tree.add(node)
            passages.append((node, last_exit[node]))
            node = last_exit[node]
    return passages


def carver(algorithm: str) -> Callable[[Links[Node], Dice], list[tuple[Node, Node]]]:
    return carve_dfs if algorithm == "dfs" else carve_wilson


def link(nodes: Iterable[Node], pairs: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    links: dict[Node, list[Node]] = {node: [] for node in nodes}
    for one, other in pairs:
        links[one].append(other)
        links[other].append(one)
    return links


def routes_from(
    links: Links[Node], origin: Node, *, avoid: Iterable[Node] = ()
) -> dict[Node, list[Node]]:
    """A shortest route, both ends included, to every node in reach, nearest first."""
    closed = set(avoid)
    routes = {origin: [origin]}
    queue = deque([origin])
    while queue:
        here = queue.popleft()
        for node in links[here]:
            if node not in routes and node not in closed:
                routes[node] = [*routes[here], node]
                queue.append(node)
    return routes
