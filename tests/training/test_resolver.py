import numpy as np
import pytest

from hf_drs.data.coreference import Labelled, read_gap, read_litbank
from hf_drs.errors import FileError
from hf_drs.parsing import Parser
from hf_drs.runtime.resolver import load_resolver
from hf_drs.training.resolver import lessons, prepared, save, train

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"


def test_gap_and_litbank_give_spans_of_their_texts(tmp_path):
    (path := tmp_path / "gap").write_text(
        f"{HEADER}1\tAnn met Eva. She left.\tShe\t13\tAnn\t0\tFALSE\tEva\t8\tTRUE\n"
    )
    [row] = read_gap(path)
    assert row[1:] == ({(13, 16): 0, (0, 3): 1, (8, 11): 0}, (13, 16))
    path.write_text(f"{HEADER}1\tHi.\n")
    with pytest.raises(FileError, match="line 2"):
        list(read_gap(path))
    rows = [("Her", "(1|(0)"), ("son", "1)"), ("left", ""), (".", "")]
    path.write_text(
        "".join(f"d\t0\t{at}\t{one}\t_\t{mark}\n" for at, (one, mark) in enumerate(rows))
    )
    assert list(read_litbank(path)) == [Labelled("Her son left.", {(0, 3): 0, (0, 7): 1})]


@pytest.mark.parametrize("antecedent", [(0, 4), (9, 14)])
def test_the_resolver_learns_what_its_data_prefers(antecedent, tmp_path):
    spans = {(0, 4): 1, (9, 14): 2, antecedent: 0, (16, 19): 0}
    texts = prepared(Parser.load(), [Labelled("Mary met Susan. She left.", spans)] * 300)
    save(train(texts), tmp_path / "resolver")
    [lesson] = lessons(texts[0], load_resolver(tmp_path / "resolver"))
    assert lesson.right[np.argmax(lesson.scores)] and lesson.scores.max() > 0
