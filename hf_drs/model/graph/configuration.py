"""The graph parser's settings."""

from collections.abc import Sequence
from typing import ClassVar

from hf_drs.model.configuration import DrsConfig
from hf_drs.notation.graph.nodes import BOTH, VALUE
from hf_drs.runtime.tokens import CLOSED, COPY, OWN

_STRUCTURAL = """Time Role Quantity Sub Title Unit Name Order ClockTime DayOfMonth DayOfWeek Decade
    MonthOfYear YearOfCentury""".split()


class GraphConfig(DrsConfig):
    """The processor gives the release, the vocabularies and the encoder's name and size.

    A template lists the kinds of node that one word gives: `OWN`, `CLOSED`, a time, a value, or a
    box's operator. A rule is a role with a constant. Of the pretrained encoder, the first
    `pretrained_layers` layers are used, and the top `adapted_layers` of those get adapters.
    `word_vectors` names a sentence encoder that only gives the words their first vectors.
    """

    model_type = "drs-graph"
    family: ClassVar[str] = "Graph"

    release: str = "2.2.0"
    kinds: Sequence[str] = (OWN, CLOSED, VALUE)
    templates: Sequence[str] = ("", OWN)
    roles: Sequence[str] = ("Theme",)
    rules: Sequence[str] = (f"Name {COPY}",)
    word_vocab_size: int = 2
    sense_vocab_size: int = 1
    tag_vocab_size: int = 1
    evidence_size: int = 0
    retrieves: bool = False

    word_vectors: str | None = None
    word_size: int = 96
    sense_size: int = 48
    hidden_size: int = 192
    word_layers: int = 2
    node_size: int = 256
    pair_size: int = 64

    pretrained_encoder: str | None = None
    pretrained_size: int = 0
    pretrained_layers: int = 12
    adapted_layers: int = 0
    adapter_rank: int = 16

    dropout: float = 0.2
    word_dropout: float = 0.1
    label_smoothing: float = 0.03
    tag_loss: float = 0.3

    def thematic_roles(self) -> list[bool]:
        """Whether each role is one that depends on its head's sense, as Agent and Theme do."""
        return [not (role.isupper() or role in _STRUCTURAL or BOTH in role) for role in self.roles]
