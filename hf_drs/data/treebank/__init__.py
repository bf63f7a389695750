"""DRSs for the sentences of a Universal Dependencies treebank, which follow their trees."""

from hf_drs.data.treebank.labelling import label
from hf_drs.data.treebank.tree import Tree, read_treebank
from hf_drs.data.treebank.usage import Usage
from hf_drs.data.treebank.wording import UnconvertibleError

__all__ = ["Tree", "UnconvertibleError", "Usage", "label", "read_treebank"]
