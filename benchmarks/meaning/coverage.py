"""How much of what a treebank's sentences say reaches their DRSs.

Words are nouns, verbs and adjectives that are aligned with a clause. Negations are "not", "never"
and the determiner "no" that have a negation. Arguments are nouns that are a verb's subject or
object, and fill one of its roles. The PMB leaves some of each out, so 100% is not the aim.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from benchmarks.meaning.probes import stand_ins
from hf_drs.data.treebank.tree import Node, Tree
from hf_drs.drs import DRS

_NOUNS = "NOUN", "PROPN"


def coverage(trees: Iterable[Tree], drss: Iterable[DRS]) -> dict[str, float]:
    """Percentages."""
    outcomes = Counter(one for pair in zip(trees, drss, strict=True) for one in _outcomes(*pair))
    return {
        name: 100 * outcomes[name, True] / (outcomes[name, True] + outcomes[name, False])
        for name in ("words", "negations", "arguments")
    }


def _outcomes(tree: Tree, drs: DRS) -> Iterator[tuple[str, bool]]:
    graph, spans = drs.graph, drs.spans
    aligned = [token[1:] for tokens in drs.alignments for token in tokens] + [*spans.values()]
    negations = sum(clause[1] in ("NOT", "NEGATION", "NEQ") for clause in drs.clauses)

    def referents(node: Node) -> list:
        return [graph.referents[name] for name, span in spans.items() if _meets(node, *span)]

    for node in tree.nodes:
        if node.tag in (*_NOUNS, "VERB", "ADJ"):
            yield "words", any(_meets(node, *span) for span in aligned)
        if node.form in ("not", "n't", "never") or (node.form, node.tag) == ("no", "DET"):
            yield "negations", (negations := negations - 1) >= 0
        is_argument = node.tag in _NOUNS and node.relation in ("nsubj", "nsubj:pass", "obj")
        if is_argument and node.head and node.head.tag == "VERB":
            fillers = stand_ins(graph, referents(node), "Quantity")
            roles = (role for event in referents(node.head) for role in event.roles)
            yield "arguments", any(role.target in fillers for role in roles)


def _meets(node: Node, start: int, end: int) -> bool:
    return start < node.end and node.start < end
