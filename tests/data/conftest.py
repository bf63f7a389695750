import pytest


def clause_text(noun):
    """The DRS of "A <noun>.", as the PMB would write it."""
    return f'b1 REF x1 % A [0...1]\nb1 {noun} "n.01" x1 % {noun} [2...{2 + len(noun)}]\n\n'


@pytest.fixture
def write_split():
    """Write a clause file and its sentences, with one document for each noun."""

    def write(path, *nouns, labelled=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        if labelled:
            path.write_text("".join(map(clause_text, nouns)), encoding="utf-8")
        raw = "".join(f"A {noun}.\n" for noun in nouns)
        path.with_name(f"{path.name}.raw").write_text(raw, encoding="utf-8")
        return path

    return write


@pytest.fixture
def pmb(tmp_path, write_split):
    """A tiny release, in the layout of the official splits."""
    root = tmp_path / "exp_data_2.2.0"
    write_split(root / "en/gold/train.txt", "cat", "dog")
    write_split(root / "en/gold/dev.txt", "fox")
    write_split(root / "en/gold/test.txt", "owl", labelled=False)
    write_split(root / "en/silver/train.txt", "hen", "fox", "owl")
    write_split(root / "en/bronze/train.txt", "eel", labelled=False)
    write_split(root / "nl/gold/dev.txt", "kat")
    return root


def sbn_text(*documents):
    """A split of release 5, with the document "A <noun>." for each id and noun."""
    return "".join(f"{id}\nA {noun}.\n{noun}.n.01\n\n" for id, noun in map(str.split, documents))


@pytest.fixture
def pmb5(tmp_path):
    """A tiny release 5.1.0. The German train split has the English dev document."""
    long = "The owl hoots at dusk.The U.S. fox waits by the barn! " + "It is very dark. " * 4
    files = {
        "split/en/train/gold.sbn": sbn_text("p02/d0001 cat", "p11/d0002 dog"),
        "split/en/train/silver.sbn": sbn_text("p03/d0003 hen", "p03/d0004 fox"),
        "split/en/dev/standard.sbn": sbn_text("p44/d0005 fox"),
        "split/en/test/standard.sbn": sbn_text("p45/d0006 owl"),
        "split/en/test/long.sbn": f"p46/d0007\n{long}\nowl.n.01\n\n",
        "split/de/train/gold.sbn": sbn_text("p44/d0005 Fuchs", "p02/d0001 Katze"),
        "split/de/train/copper.sbn": sbn_text("p09/d0009 Aal"),
        "split/de/dev/standard.sbn": sbn_text("p11/d0002 Hund"),
        "seq2seq/en/dev/standard.sbn": "A fox.\tfox.n.01\n",
    }
    for name, text in files.items():
        path = tmp_path / "pmb-5.1.0" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return tmp_path / "pmb-5.1.0"
