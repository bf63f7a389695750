import json
import pickle
import re
import shutil
import subprocess
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from drs_samples import FALLBACK, GOLD, NAMED, REFUSED, ROUGH, chain, drs, read_gold, tangles
from hypothesis import given, settings
from wcwidth import wcswidth

from hf_drs.drs import DRS, is_concept, loads
from hf_drs.errors import HfDrsError
from hf_drs.formats import FORMATS, render
from hf_drs.formats.drawing import terminal, wording
from hf_drs.formats.sbn import decode
from hf_drs.notation.discourse import join

PICTURES = ("boxes", "svg", "html", "latex")
EVERY_SIGN = drs(
    "b1 IMP b2 b3; b1 DIS b4 b5; b1 DUP b6 b7; b2 NOT c1; b3 POS c2; b4 NEC c3; b5 REF p1;"
    "b5 PRP p1 c4"
)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source.partition("</head>")[2])

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def text_of(drss, name):
    document = render(drss, name)
    if name == "svg":
        return "".join(ElementTree.fromstring(document.encode()).itertext())
    return Page(document).text if name == "html" else document


def test_terminal_boxes():
    assert terminal.render(NAMED, 7, width=80) == (
        "7. Ida never hoots.\n"
        "┌╌ b9 ╌╌╌╌╌╌╌╌╌╌╌╌┐ ┌─ b1 ────────────────┐\n"
        "╎ x1              ╎ │                     │\n"
        "├╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┤ ├─────────────────────┤\n"
        '╎ Name(x1, "ida") ╎ │   ┌─ b3 ──────────┐ │\n'
        "╎ presupposed     ╎ │   │ e1            │ │\n"
        "└╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘ │ ¬ ├───────────────┤ │\n"
        "                    │   │ Agent(e1, x1) │ │\n"
        "                    │   │ hoot.v.01(e1) │ │\n"
        "                    │   └───────────────┘ │\n"
        "                    └─────────────────────┘\n"
    )


@pytest.mark.parametrize("name", ["boxes", "svg", "html"])
def test_every_operator_has_its_sign(name):
    assert set(text_of(EVERY_SIGN, name)) >= set("⇒∨?¬◇□:")


def test_a_narrow_terminal_stacks_boxes_and_wide_characters_keep_the_edges_straight():
    assert max(map(wcswidth, terminal.render(EVERY_SIGN, width=36).splitlines())) <= 36
    lines = terminal.render(replace(ROUGH, id=None, sentence=None), width=40).splitlines()
    assert len(set(map(wcswidth, lines))) == 1 and wcswidth(lines[0]) <= 40


@pytest.mark.parametrize("name", [*PICTURES, "json", "fol", "clauses"])
def test_no_control_character_gets_through(name):
    characters = set(render(ROUGH, name)) - {"\n"}
    assert not {"Cc", "Cs"} & set(map(unicodedata.category, characters))
    assert "\u202e" not in characters


@pytest.mark.parametrize("name", ["svg", "html"])
def test_markup_in_a_text_stays_text(name):
    assert "</svg><b>&amp; $x$" in text_of(ROUGH, name)
    assert "b" not in Page(render(ROUGH, "html")).tags


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "sbn"])
def test_placeholders_keep_their_place_and_are_marked(name):
    pieces = [FORMATS[name].render(one, 2) for one in (NAMED, REFUSED, FALLBACK)]
    marked = [bool(re.search(r'placeholder(?!": false)', piece, re.I)) for piece in pieces]
    assert marked == [False, True, True]
    document = text_of([NAMED, REFUSED, FALLBACK], name).replace("_", " ")
    assert re.search("hoot.*The text is empty.*no well.formed DRS", document, re.S)


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "sbn"])
def test_a_format_can_be_sent_to_a_worker(name):
    piece, document = pickle.loads(pickle.dumps(FORMATS[name]))
    assert "".join(document([piece(NAMED, 1), piece(ROUGH, 2)])) == render([NAMED, ROUGH], name)


def test_sbn_holds_no_control_character_and_no_placeholder():
    drss = [REFUSED, decode('owl.n.01 Name "\x1b[2J"'), FALLBACK]
    assert render(drss, "sbn") == '\nowl.n.01 Name "\\x1b[2J"\n\n'


def test_a_placeholder_says_so_when_it_is_printed():
    assert str(REFUSED).startswith("%%% placeholder (refused): The text is empty.\nb1 REF")
    assert loads(str(FALLBACK))[0].placeholder and "%" not in str(NAMED)


def test_warnings_are_kept_and_shown():
    warnings = 'The negation "not" gave nothing.', "So did 12."
    warned = replace(NAMED, warnings=warnings)
    for name in "clauses", "json":
        [again] = loads(render(warned, name))
        assert (again.warnings, again.sentence) == (warnings, NAMED.sentence)
    assert all("Warning: So did 12." in text_of(warned, name) for name in PICTURES)
    assert join([warned, NAMED, warned], "2.2.0").warnings == warnings * 2


@pytest.mark.parametrize("name", PICTURES)
def test_a_tokenised_header_is_shown_as_it_was_written(name):
    [owl] = loads(
        "%%% ø Barn~owls do n't .\nb1 REF x1 % ø [0...0] Barn~owls [0...9]\n"
        "% do [10...12]\n% n't [12...15]\n% . [15...16]"
    )
    assert "Barn owls don't." in text_of(owl, name)


@pytest.mark.parametrize("folder", GOLD[:1])
def test_gold_captions_are_the_raw_sentences(shared, folder):
    raw = (shared / "pmb" / folder / "en/gold/dev.txt.raw").read_text("utf-8").splitlines()
    assert list(map(wording.sentence, read_gold(shared, folder))) == [one.strip() for one in raw]


def test_many_pictures_make_one_svg_without_overlap():
    root = ElementTree.fromstring(render([NAMED, REFUSED, EVERY_SIGN], "svg"))
    bottom = 0
    for picture in root.findall("{*}svg"):
        assert int(picture.get("y")) == bottom
        assert int(picture.get("width")) <= int(root.get("width"))
        bottom += int(picture.get("height"))
    assert bottom == int(root.get("height")) > 0
    assert ElementTree.fromstring(render([], "svg")).tag.endswith("svg")


@settings(max_examples=50)
@given(tangles)
def test_any_drs_is_drawn_with_all_its_boxes(tangle):
    for name in PICTURES:
        text = text_of(tangle, name)
        assert all(clause[0].strip('"') in text for clause in tangle.clauses)


def test_an_ill_formed_drs_is_drawn_under_its_fault():
    text = render(drs('b1 owl "n.01" x1'))
    assert text.startswith("Ill-formed, unbound referent") and "owl.n.01(x1)" in text


@pytest.mark.parametrize("name", PICTURES)
def test_deep_nesting_is_drawn_in_parts(name):
    text = text_of(chain("NOT", 1100), name)
    assert len(set(re.findall(r"x\d+", text))) == 1100
    assert "more than 20 deep" in text


@pytest.mark.parametrize("folder", GOLD)
def test_every_gold_concept_is_in_every_picture(shared, folder):
    for gold in read_gold(shared, folder)[::10]:
        concepts = [f".{c[2][1:-1]}({c[3]})" for c in gold.clauses if is_concept(c)]
        for name in PICTURES:
            text = text_of(gold, name)
            assert all(concept in text for concept in concepts if '"' not in concept)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_and_fits_its_pages(tmp_path):
    latin = DRS((), sentence="".join(map(chr, [*range(32, 0x250), *range(0x1E00, 0x1F00)])))
    tall = drs(";".join(f"b1 REF x{n}; b1 Of x{n} x{n}" for n in range(1500)))
    wide = drs(f'b1 REF x1; b1 Name x1 "{"北" * 2000}"')
    drss = [NAMED, REFUSED, FALLBACK, ROUGH, EVERY_SIGN, latin, chain("NOT", 45), tall, wide]
    (tmp_path / "all.tex").write_text(render(drss, "latex"), "ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "Output written on all.pdf" in log, log
    assert "Overfull \\vbox" not in log


def test_json_holds_what_the_parser_said():
    record = json.loads(render(NAMED, "json"))
    assert record["spans"] == {"x1": [0, 3], "e1": [10, 15]}
    assert (record["text"], record["confidence"]) == ("Ida never hoots.", 0.75)
    assert loads(render([NAMED, ROUGH, REFUSED, DRS(())], "json")) == [
        NAMED,
        ROUGH,
        REFUSED,
        DRS(()),
    ]


def test_a_clause_file_keeps_a_placeholder_and_its_sentence():
    refused, fallback = loads(render([REFUSED, FALLBACK], "clauses"))
    assert refused == REFUSED
    assert (fallback.sentence, fallback.placeholder) == ("Hm hm.", FALLBACK.placeholder)


def test_a_drs_shows_itself_in_a_notebook():
    assert NAMED._repr_svg_() == render(NAMED, "svg")
    assert NAMED._repr_html_().startswith("<style>") and "hoot.v.01" in NAMED._repr_html_()


def test_an_unknown_format_is_refused():
    with pytest.raises(HfDrsError, match="Choose from clauses"):
        render(NAMED, "png")
