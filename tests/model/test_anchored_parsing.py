"""What the anchored architecture promises whatever its weights."""

import pytest

from hf_drs.drs import check
from hf_drs.parsing import Parser

pytestmark = pytest.mark.parametrize("architecture", ["anchored"], indirect=True)


def test_a_sentence_longer_than_any_in_training_is_covered_to_its_end(trained):
    text = "The " + "dog of the farmer in the village near the river saw the " * 3 + "cat."
    [parse] = Parser.load(trained).parse([text])
    assert check(parse, "2.2.0") is None
    assert max(end for _, end in parse.spans.values()) > len(text) - 45


def test_a_sentence_past_the_limit_is_refused(trained):
    [parse] = Parser.load(trained).parse(["la " * 301])
    assert "up to 300 words" in parse.reason
