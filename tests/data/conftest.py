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
