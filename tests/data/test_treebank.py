"""Labelling a treebank. A word of a test tree is "form tag head relation", and then its traits."""

import gzip
import json

import pytest

from hf_drs.cli.main import main
from hf_drs.data.treebank import UnconvertibleError, Usage, label, read_treebank
from hf_drs.drs import DRS, check, is_concept
from hf_drs.errors import FileError
from hf_drs.formats import sbn

TAGS = {
    "N": ("NOUN", "NN", "Number=Sing"),
    "Ns": ("NOUN", "NNS", "Number=Plur"),
    "Name": ("PROPN", "NNP", "Number=Sing"),
    "Now": ("VERB", "VBZ", "Tense=Pres|VerbForm=Fin"),
    "Past": ("VERB", "VBD", "Tense=Past|VerbForm=Fin"),
    "Inf": ("VERB", "VB", "VerbForm=Inf"),
    "Imp": ("VERB", "VB", "Mood=Imp|VerbForm=Fin"),
    "Is": ("AUX", "VBZ", "Tense=Pres|VerbForm=Fin"),
    "Modal": ("AUX", "MD", "VerbForm=Fin"),
    "I": ("PRON", "PRP", "Number=Sing|Person=1"),
    "Her": ("PRON", "PRP$", "Gender=Fem|Number=Sing|Person=3|Poss=Yes"),
    "Who": ("PRON", "WP", "PronType=Rel"),
}
INNER_BOXES = {"NOT": ["NOT"], "POS": ["POS"], "NEC": ["NEC"], "IMP": ["IF", "THEN"]}
INNER_BOXES |= {"DIS": ["OR", "OR"], "PRP": [None, "THAT"], "DRS": [""]}
SLEEPS = "Ada Name 2 nsubj; sleeps/sleep Now 0 root"


def conllu(words):
    rows, forms = [], []
    for number, word in enumerate(words.split("; "), 1):
        spelling, tag, head, relation, *enhanced = word.split()
        form, _, lemma = spelling.partition("/")
        tags = TAGS.get(tag, (tag, "_", "_"))
        rows.append(
            [str(number), form, lemma or form, *tags, head, relation, *(enhanced or "_"), "_"]
        )
        forms.append(form)
    return f"# text = {' '.join(forms)}\n" + "".join("\t".join(row) + "\n" for row in rows) + "\n"


@pytest.fixture
def labelled(tmp_path):
    def labelled(words, release="2.2.0", gold=()):
        (path := tmp_path / "one.conllu").write_text(conllu(words))
        return label(read_treebank(path)[0], release, Usage(gold))

    return labelled


def scopes(drs):
    """The operators above each lemma, outermost first."""
    above = {
        inner: (box, mark)
        for box, operator, *terms in drs.clauses
        for mark, inner in zip(INNER_BOXES.get(operator, ()), terms, strict=False)
    }

    def path(box):
        return f"{path(above[box][0])} {above[box][1]}".strip() if box in above else ""

    return {clause[1]: path(clause[0]) for clause in drs.clauses if is_concept(clause)}


def links(drs):
    """Each role between two words, or a word and a constant."""
    spans = drs.spans
    words = {referent: drs.sentence[start:end] for referent, (start, end) in spans.items()}
    return {
        (words.get(clause[2], clause[2]), clause[1], words.get(clause[3], clause[3]))
        for clause in drs.clauses
        if len(clause) == 4 and not is_concept(clause)
    }


SCOPES = [
    ("Ada Name 4 nsubj; could Modal 4 aux; not PART 4 advmod; row Inf 0 root", {"row": "NOT POS"}),
    ("Ada Name 4 nsubj; should Modal 4 aux; not PART 4 advmod; row Inf 0 root", {"row": "NEC NOT"}),
    (
        "Ada Name 4 nsubj; does/do Is 4 aux; not PART 4 advmod; have Inf 0 root; to PART 6 mark; "
        "row Inf 4 xcomp",
        {"row": "NOT NEC"},
    ),
    (
        "Ada Name 2 nsubj; rows/row Now 0 root; unless SCONJ 5 mark; ice N 5 nsubj; "
        "forms/form Now 2 advcl",
        {"row": "THEN", "ice": "IF NOT", "form": "IF NOT"},
    ),
    (
        "Every DET 2 det; goat N 5 nsubj; that Who 4 nsubj; limps/limp Now 2 acl:relcl; "
        "needs/need Now 0 root; hay N 5 obj",
        {"goat": "IF", "limp": "IF", "need": "THEN", "hay": "THEN"},
    ),
    (
        "Ada Name 4 nsubj; does/do Is 4 aux; not PART 4 advmod; row Inf 0 root; or CCONJ 6 cc; "
        "sail Inf 4 conj",
        {"row": "NOT OR", "sail": "NOT OR"},
    ),
    (
        "Ada Name 4 nsubj; does/do Is 4 aux; not PART 4 advmod; row Inf 0 root; but CCONJ 6 cc; "
        "sails/sail Now 4 conj",
        {"row": "NOT", "sail": ""},
    ),
    (
        "Ada Name 2 nsubj; rowed/row Past 0 root; without ADP 4 case; oars/oar Ns 2 obl",
        {"row": "", "oar": "NOT"},
    ),
    (
        "Ada Name 2 nsubj; found/find Past 0 root; no DET 4 det; oars/oar Ns 2 obj",
        {"find": "NOT", "oar": "NOT"},
    ),
    (
        "Not PART 2 advmod; surprisingly ADV 4 advmod; Ada Name 4 nsubj; won/win Past 0 root",
        {"surprisingly": "NOT", "win": ""},
    ),
    (
        "Ada Name 2 nsubj; tried/try Past 0 root; not PART 5 advmod; to PART 5 mark; "
        "sneeze Inf 2 xcomp",
        {"try": "", "sneeze": "THAT NOT"},
    ),
]


@pytest.mark.parametrize(("words", "expected"), SCOPES)
def test_the_tree_decides_the_scope(labelled, words, expected):
    drs = labelled(words)
    assert expected.items() <= scopes(drs).items()
    assert check(drs, "2.2.0") is None
    assert check(labelled(words, "5.1.0"), "5.1.0") is None


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Ada Name 2 nsubj; sold/sell Past 0 root; her Her 4 nmod:poss; goat N 2 obj",
            {("goat", "User", "Ada"), ("sold", "Theme", "goat"), ("sold", "TPR", '"now"')},
        ),
        (
            "Ada Name 4 nsubj; is/be Is 4 cop; a DET 4 det; baker N 0 root",
            {("is", "Theme", "Ada"), ("is", "Co-Theme", "baker"), ("baker", "Role", "baker")},
        ),
        (
            "The DET 2 det; goat N 5 nsubj 4:obj; I I 4 nsubj; fed/feed Past 2 acl:relcl; "
            "slept/sleep Past 0 root",
            {("fed", "Theme", "goat"), ("fed", "Agent", '"speaker"')},
        ),
        (
            "Buy/buy Imp 0 root; oats/oat Ns 1 obj; and CCONJ 4 cc; hay N 2 conj",
            {("Buy", "Agent", '"hearer"'), ("Buy", "Theme", "and"), ("and", "Part", "hay")},
        ),
        (
            "Ada Name 2 nsubj; rowed/row Past 0 root; 1500 NUM 4 nummod; miles/mile Ns 2 obj; "
            "in ADP 6 case; 1987 NUM 2 obl",
            {("miles", "Quantity", '"1500"'), ("rowed", "YearOfCentury", '"1987"')},
        ),
    ],
)
def test_the_tree_decides_the_links(labelled, words, expected):
    assert expected <= links(labelled(words))


def test_release_5_has_its_own_conventions(labelled):
    words = "I I 4 nsubj; am/be Is 4 cop; very ADV 4 advmod; tidy ADJ 0 root"
    assert sbn.encode(labelled(words, "5.1.0")) == (
        "person.n.01 EQU speaker time.n.08 EQU now very.r.01 "
        "tidy.a.01 AttributeOf -3 Time -2 Degree -1"
    )
    assert "very" not in scopes(labelled(words))


def test_labels_are_those_of_the_gold(labelled):
    clauses = 'b1 goat "n.01" x1, b1 Name x1 "ada", b1 sleep "v.02" e1, b1 Patient e1 x1'
    gold = [DRS(tuple(tuple(clause.split()) for clause in clauses.split(", ")))]
    assert set(gold[0].clauses) <= {("b1", *c[1:]) for c in labelled(SLEEPS, gold=gold).clauses}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Ada Name 0 root; Leeds Name 1 list", "a list of fields"),
        ("... PUNCT 0 root", "no word gives a concept"),
        ("hay N 0 root; not PART 3 advmod; of ADP 1 dep", "a negation has no clear scope"),
    ],
)
def test_what_cannot_be_right_is_refused(labelled, words, cause):
    with pytest.raises(UnconvertibleError, match=cause):
        labelled(words)


def test_a_text_that_says_more_than_its_tree_is_refused(tmp_path):
    (path := tmp_path / "one.conllu").write_text(conllu(SLEEPS).replace("Ada ", "Ada never "))
    with pytest.raises(UnconvertibleError, match="the tree lacks"):
        label(read_treebank(path)[0], "2.2.0", Usage([]))


def test_a_saved_or_compressed_file_reads_alike(tmp_path):
    data = "\ufeff\n" + (conllu(SLEEPS) + "\n" + conllu(SLEEPS)).replace("\n", "\r\n")
    (path := tmp_path / "two.conllu.gz").write_bytes(gzip.compress(data.encode()))
    assert [tree.root.lemma for tree in read_treebank(path)] == ["sleep", "sleep"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tnsubj\t", " nsubj\t", "line 2: a CoNLL-U line has 10 columns"),
        ("\t2\t", "\t7\t", "line 2: the head '7'"),
        ("\t0\t", "\t1\t", "line 1: these words are no tree"),
        ("# text", "# note", "line 1: this tree has no line"),
    ],
)
def test_a_broken_file_names_its_line(tmp_path, old, new, message):
    (path := tmp_path / "bad.conllu").write_text(conllu(SLEEPS).replace(old, new))
    with pytest.raises(FileError, match=message):
        read_treebank(path)


def test_the_command_counts_what_it_leaves_out(tmp_path, capsys):
    (gold := tmp_path / "exp_data_2.2.0/en/gold").mkdir(parents=True)
    (gold / "train.txt").write_text('b1 REF x1\nb1 goat "n.01" x1\n')
    (gold / "train.txt.raw").write_text("A goat.\n")
    (trees := tmp_path / "two.conllu").write_text(conllu(SLEEPS) + conllu("... PUNCT 0 root"))
    assert main(["label-treebank", str(trees), "--data-dir", str(tmp_path)]) == 0
    output, messages = capsys.readouterr()
    assert json.loads(output)["text"] == "Ada sleeps"
    assert messages == "Labelled 1 of 2.\nLeft out 1: no word gives a concept.\n"
