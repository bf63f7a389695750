"""The anchored model's settings."""

from collections.abc import Sequence
from typing import ClassVar

from hf_drs.model.configuration import DrsConfig


class AnchoredConfig(DrsConfig):
    """The processor gives `vocabulary_kinds`, the `*_vocab_size`s and the encoder's name and size.

    Of the pretrained encoder, the first `pretrained_layers` layers are used, and the top
    `adapted_layers` of those get adapters. `sense_loss` and `tag_loss` weigh the two word-level
    losses against the decoder's.
    """

    model_type = "drs-anchored"
    family: ClassVar[str] = "Anchored"

    vocabulary_kinds: Sequence[int] = ()
    word_vocab_size: int = 2
    sense_vocab_size: int = 1
    tag_vocab_size: int = 1

    word_size: int = 64
    sense_size: int = 32
    hidden_size: int = 192
    readout_size: int = 384

    pretrained_encoder: str | None = None
    pretrained_size: int = 0
    pretrained_layers: int = 12
    adapted_layers: int = 6
    adapter_rank: int = 16

    dropout: float = 0.2
    recurrent_dropout: float = 0.1
    word_dropout: float = 0.1
    label_smoothing: float = 0.03
    sense_loss: float = 1.0
    tag_loss: float = 0.5
    beam_margin: float | None = 3.0
