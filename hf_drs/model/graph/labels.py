"""The columns of the graph parser's training labels.

`labels` has a row for each node, `templates` one for each word, `links` one for each link (head,
other, role), and `values` one for each constant (node, rule, the candidate that is copied or -1).
"""


class NodeLabel:
    """`CONCEPT` is a row of `concepts` or an entry of the closed vocabulary, as `KIND` says."""

    WORD, KIND, SLOT, CONCEPT, IS_CONCEPT_SURE, HOME = range(6)


class TemplateLabel:
    """The flags hold for the whole sentence. Unless it `IS_WHOLE`, links and values are missing."""

    TEMPLATE, HAS_WEAK_ROLES, HAS_WEAK_SENSES, IS_WHOLE = range(4)
