import json
import textwrap

import pyarrow
import pytest
from pyarrow import parquet

from hf_drs.cli.main import main
from hf_drs.errors import FileError
from hf_drs.formats.texts import read_texts

ROWS = [("18", "Dogs bark."), ("19", '"Hi," he said.')]
PROSE = (
    "The ferry left the harbour an hour late because the crew had to wait for a lorry that was "
    "stuck on the bridge. Nobody on board complained about it, and the sea stayed calm all night."
)


@pytest.fixture
def read(tmp_path):
    def written(content, name="in.txt", **options):
        (path := tmp_path / name).write_bytes(content.encode())
        return read_texts(path, **options)

    return written


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('id,text\n18,Dogs bark.\n19,"""Hi,"" he said."\n', {}),
        ('\ufeffID;Text\r\n18;Dogs bark.\r\n\r\n19;"""Hi,"" he said."\r\n', {}),
        ('id\tsentence\n18\tDogs bark.\n19\t"Hi," he said.\n', {}),
        ('n\tbody\n18\tDogs bark.\n19\t"""Hi,"" he said."\n', {"column": "body", "id_column": "n"}),
        ('18\tDogs bark.\n19\t"Hi," he said.\n', {"column": "2", "id_column": "1"}),
        ("".join(json.dumps({"id": int(id), "text": text}) + "\n" for id, text in ROWS), {}),
    ],
)
def test_a_table_gives_its_texts_and_ids(read, content, options):
    assert [(row.id, row.text) for row in read(content, **options)] == ROWS


def test_parquet_goes_through_the_command_with_its_ids(tmp_path, capsys):
    table = pyarrow.table({"id": [18, 19], "text": ["Dogs bark.", None]})
    parquet.write_table(table, tmp_path / "rows")
    assert main(["parse", str(tmp_path / "rows"), "--format", "json"]) == 0
    out, err = capsys.readouterr()
    first, second = map(json.loads, out.splitlines())
    assert (first["id"], first["text"], second["id"]) == ("18", "Dogs bark.", "19")
    assert second["placeholder"] and "line 2: Its text is not a text" in err


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("18\tDogs bark.\n", {}, "this is TSV.*--column"),
        ("18,Dogs bark.\n19,Cats purr.\n", {}, "this is CSV.*--column"),
        ('{"body": "Hi."}\n', {}, "JSON lines, with the fields 'body'"),
        ("id,text\n1,Hi.\n", {"column": "body"}, "no column 'body', only 'id', 'text'"),
        ("id,text\n1,Hi, Ida.\n", {}, "line 2: this row of CSV has 3 fields, not 2"),
        ('id,text\n1,"Hi.\n2,Bye.\n', {}, "not valid CSV"),
        ('{"text": "Hi."}\n{"text": \n', {}, "line 2: this is not one whole JSON"),
        ("Hi.\n", {"unit": "lines", "column": "text"}, "are for CSV"),
        (textwrap.fill(PROSE, 60), {}, "--texts paragraphs"),
    ],
)
def test_what_is_not_plainly_lines_is_not_parsed_as_lines(read, content, options, message):
    with pytest.raises(FileError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    "content",
    [
        "Yes, I do.\nNo, I don't.\n",
        "1,000 came.\n2,500 left.\n",
        "\tDogs bark.\t\n",
        "hi, ida\nbye, bram\n",
    ],
)
def test_prose_is_not_taken_for_a_table(read, content):
    assert [row.text for row in read(content)] == content.splitlines()


def test_paragraphs_are_unwrapped(read):
    content = f"\n{textwrap.fill(PROSE, 60)}\n \nIt rained.\n"
    assert [row[:2] for row in read(content, unit="paragraphs")] == [(PROSE, 2), ("It rained.", 7)]
    assert [row.text for row in read(content, unit="document")] == [f"{PROSE}\n\nIt rained."]
    assert len(read("18\tDogs bark.\n", unit="lines")) == 1
