"""Places a graph's nodes in columns, each node near those that it is joined to."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import mean

WIDTH, HEIGHT = 172, 72
_COLUMN_GAP, _ROW_GAP, _MARGIN = 76, 14, 24


@dataclass
class Node:
    id: str
    column: int
    kind: str
    heading: str
    text: str
    href: str | None = None
    detail: str = ""
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Edge:
    """From a node to one further right."""

    left: Node
    right: Node
    kind: str = "plain"
    label: str = ""
    width: float = 1.25

    @property
    def ends(self) -> tuple[float, float, float, float]:
        return self.left.x + WIDTH, self.left.y + HEIGHT / 2, self.right.x, self.right.y + HEIGHT / 2


@dataclass
class Drawing:
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    left_out: int = 0
    width: float = 0
    height: float = 0
    node_size: tuple[int, int] = (WIDTH, HEIGHT)

    def add(self, node: Node) -> Node:
        """Where its id is taken, the node that has it."""
        return self.nodes.setdefault(node.id, node)

    def join(self, edge: Edge) -> None:
        if edge not in self.edges:
            self.edges.append(edge)

    def arrange(self, anchor: int) -> None:
        """The column `anchor` keeps its order. The others follow it, from the nearest outwards."""
        columns, neighbours = defaultdict(list), defaultdict(list)
        for node in self.nodes.values():
            columns[node.column].append(node)
        for edge in self.edges:
            neighbours[edge.left.id].append(edge.right.id)
            neighbours[edge.right.id].append(edge.left.id)
        step = HEIGHT + _ROW_GAP
        rows = max(map(len, columns.values()))
        placed: dict[str, float] = {}
        for column in sorted(columns, key=lambda column: abs(column - anchor)):
            nodes = columns[column]
            nodes.sort(key=lambda node: mean([placed[id_] for id_ in neighbours[node.id] if id_ in placed] or [0]))
            for row, node in enumerate(nodes):
                node.x = _MARGIN + sorted(columns).index(column) * (WIDTH + _COLUMN_GAP)
                node.y = placed[node.id] = _MARGIN + (row + (rows - len(nodes)) / 2) * step
        self.width = 2 * _MARGIN + len(columns) * (WIDTH + _COLUMN_GAP) - _COLUMN_GAP
        self.height = 2 * _MARGIN + rows * step - _ROW_GAP
