import json

import pytest

from hf_drs.errors import FileError, HfDrsError
from hf_drs.lexicon import ontologies
from hf_drs.lexicon.ontologies import WordNet, load_ontology
from hf_drs.lexicon.tree import MAX_DEPTH, Tree


@pytest.fixture
def load(tmp_path):
    def write_and_load(text):
        (tmp_path / "types").write_bytes(text.encode())
        return load_ontology(tmp_path / "types")

    return write_and_load


@pytest.mark.parametrize(
    "text",
    [
        "thing\t\n bird   thing \nowl bird\n",
        "\ufeffChild,Parent\r\nOWL,bird\r\n\r\n,\r\nbird,thing\r\nthing,\r\n",
        '# Birds\n"owl"; "bird"\nONT::BIRD;thing\nthing\nowl;bird',
        "Note\tParent\tChild\nhoots, flies\tbird\towl\n\tthing\tbird\n\t\tthing",
        "owl\tbird\t\nbird\t thing\nthing\t\n",
        json.dumps(
            {"THING": {"parent": []}, "BIRD": {"parent": "THING"}, "OWL": {"parent": "BIRD"}}
        ),
        json.dumps({"thing": {}, "bird": "thing", "owl": "bird"}),
    ],
)
def test_files_as_people_save_them(load, text):
    tree = load(text)
    assert [tree.lineage(name) for name in ("thing", "owl", "eel")] == [(), ("bird", "owl"), None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("top\na b\nb c\nc b", "line 3: b is its own ancestor: b -> c -> b"),
        ("a a", "line 1: a is its own ancestor"),
        ("top\na top\nb tpo", "line 3: b has the parent tpo, which is not listed"),
        ("top\na top\nA b", "line 3: a has another parent on line 2"),
        ("top\nbarn owl,top", "line 2: expected a type and its parent"),
        ("top\nbarn owl,", "line 2: expected a type and its parent"),
        ("top\na,top,b", "line 2: expected a type and its parent"),
        ("top\n,top", "line 2: expected a type and its parent"),
        ("\n", "no types"),
        ('{\n"a": ', "line 2: this is not JSON"),
        ("[1]", "expected an object"),
        ('{"a": {"parent": ["b", "c"]}}', 'a needs one "parent"'),
        ('{"a": null, "A": "b", "b": null}', "a has two parents"),
    ],
)
def test_what_is_no_tree_is_refused(load, text, message):
    with pytest.raises(FileError, match=message):
        load(text)


def test_several_roots_are_joined():
    tree = Tree({"thing": None, "deed": None, "owl": "thing"})
    assert (tree.lineage("deed"), tree.lineage("owl")) == (("deed",), ("thing", "owl"))


def test_depth_is_limited():
    chain = {"0": None} | {str(n + 1): str(n) for n in range(MAX_DEPTH)}
    assert len(Tree(chain).lineage(str(MAX_DEPTH))) == MAX_DEPTH
    with pytest.raises(HfDrsError, match="deep has over 200 ancestors"):
        Tree(chain | {"deep": str(MAX_DEPTH)})


def test_wordnet_as_a_tree():
    lineage = WordNet().lineage
    assert lineage("car.n.01") == lineage("automobile.n.1")
    assert lineage("owl.n.01")[:-1] == lineage("bird_of_prey.n.01")
    assert lineage("paris.n.01")[:-1] == lineage("national_capital.n.01")
    assert [len(lineage(name)) for name in ("entity.n.01", "be.v.01", "red.a.01")] == [1, 1, 1]
    assert [lineage(name) for name in ("car.n.09", "car", '"speaker"')] == [None] * 3


def test_trips_comes_from_its_package(tmp_path, monkeypatch):
    packaged = ontologies._packaged_trips.__wrapped__
    monkeypatch.setattr("sys.path", [str(tmp_path)])
    with pytest.raises(HfDrsError, match="pip install jsontrips"):
        packaged()
    (tmp_path / "site/jsontrips/data").mkdir(parents=True)
    (tmp_path / "site/jsontrips/__init__.py").write_text("raise ImportError")
    (tmp_path / "site/jsontrips/data/ontology.json").write_text('{"TOP": {}, "OWL": "TOP"}')
    monkeypatch.setattr("sys.path", [str(tmp_path / "site")])
    assert packaged().lineage("owl") == ("owl",)
