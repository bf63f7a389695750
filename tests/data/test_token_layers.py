import pytest

from hf_drs.data import LayerToken, read_layers, read_split
from hf_drs.errors import FileError

CONLL = """\
### A remark
# newdoc id = p02/d0001
# raw sent = Ann's ex-boss left New York.
Ann	Ann	ann	PER	n	female.n.02	[]
's	's	of	HAS	(np/n)\\np	O	[Of]
ex	ex	ex	PST	n/n	O	[]
boss	boss	boss	ROL	n	boss.n.01	[]
left	left	leave	EPS	(s:dcl\\np)/np	leave.v.01	[Source,Theme]
New~York	New~York	new~york	GPE	n	city.n.01	[]
.	.	.	NIL	.	O	[]

# raw sent = #sad
#	#	#	NIL	n/n	O	[]
sad	sad	sad	IST	n	sad.a.01	[]
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "dev.conll").write_bytes(text.encode())
        return read_layers(tmp_path / "dev.conll")

    return read


def test_tokens_are_located_in_the_raw_text(read):
    first, second = read(CONLL)
    spans = [first.text[token.start : token.end] for token in first.tokens]
    assert spans == ["Ann", "'s", "ex", "boss", "left", "New York", "."]
    assert first.tokens[4] == LayerToken(
        "left", 14, 18, "leave", "EPS", "(s:dcl\\np)/np", "leave.v.01", ("Source", "Theme")
    )
    assert (first.tokens[2].sense, first.tokens[2].roles) == (None, ())
    assert first.id == second.id == "p02/d0001"
    assert [token.text for token in second.tokens] == ["#", "sad"]


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", " \n\n"), ("\t", "  "), ("\n\n", "\n")]
)
def test_spacing_does_not_matter(read, old, new):
    assert read("\ufeff" + CONLL.replace(old, new)) == read(CONLL)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLL.replace("\tPER", ""), "line 4: expected 7 columns"),
        (CONLL.replace("Ann's ex", "Bo's ex"), "line 4: the token 'Ann' does not come next"),
        (CONLL.replace("York.\n", "York. Yes\n"), "line 10: no token follows for ' Yes'"),
        (CONLL.replace("raw sent = #", ""), "line 13: expected a '# raw sent"),
        ("# raw sent = Hi\n" + CONLL, "line 3: expected the tokens of 'Hi'"),
        (CONLL + "# raw sent = Hi\n", "ends before the tokens of 'Hi'"),
        ("", "no sentences"),
    ],
)
def test_faults_are_placed(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_layers_load_as_unlabelled_documents(read, tmp_path):
    read(CONLL)
    [document] = read_split("4.0.0", "dev", data_dir=tmp_path, unlabelled=True)
    assert (document.text, document.drs) == ("Ann's ex-boss left New York. #sad", None)


def test_the_real_layers(shared):
    sentences = read_layers(shared / "pmb/layers-4.0.0/train.conll")
    assert len({sentence.id for sentence in sentences}) == 7668
