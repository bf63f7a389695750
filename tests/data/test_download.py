import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from hf_drs.data import MissingDataError, download, read_split
from hf_drs.errors import HfDrsError

DEV = "data/pmb-2.2.0/gold/dev.txt"


def list_files(root, table):
    with table.open("w") as file:
        for path in sorted(path for path in root.glob("data/**/*") if path.is_file()):
            data = path.read_bytes()
            blob_id = hashlib.sha1(f"blob {len(data)}\0".encode() + data).hexdigest()
            print(path.relative_to(root).as_posix(), blob_id, sep="\t", file=file)


@pytest.fixture
def site(tmp_path, monkeypatch, pmb, write_split):
    """A loopback server with both sources of a tiny PMB, and an empty cache."""
    root, cache, requests = tmp_path / "site", tmp_path / "cache", []
    write_split(root / DEV, "elk")
    shutil.make_archive(root / pmb.name, "zip", pmb.parent, pmb.name)
    list_files(root, tmp_path / "mirror.tsv")

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_DRS_PMB_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "_MIRROR_FILES", tmp_path / "mirror.tsv")
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(download, "cached_assets_path", lambda *_, **__: cache)
        yield SimpleNamespace(root=root, cache=cache, requests=requests)
        server.shutdown()


def dev_text(language):
    [document] = read_split("2.2.0", "dev", language=language)
    return document.text


SOURCES = pytest.mark.parametrize(
    ("language", "path", "text"), [("en", DEV, "A elk."), ("nl", "exp_data_2.2.0.zip", "A kat.")]
)


@SOURCES
def test_a_file_is_downloaded_once(site, language, path, text):
    assert dev_text(language) == dev_text(language) == text
    assert site.requests.count(f"/{path}") == 1


@SOURCES
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-30], lambda data: data.replace(b"e", b"c", 9)]
)
def test_a_damaged_download_is_not_kept(site, language, path, text, damage):
    sound = (site.root / path).read_bytes()
    (site.root / path).write_bytes(damage(sound))
    with pytest.raises(HfDrsError, match="arrived damaged"):
        dev_text(language)
    assert not [file for file in site.cache.rglob("*") if file.is_file()]
    (site.root / path).write_bytes(sound)
    assert dev_text(language) == text


@SOURCES
def test_a_damaged_cache_is_mended(site, language, path, text):
    dev_text(language)
    (site.cache / path).write_text("b1 REF x1\n")
    assert dev_text(language) == text
    assert site.requests.count(f"/{path}") == 2


def test_release_5_downloads_only_the_quality_that_is_asked_for(site, pmb5):
    shutil.copytree(pmb5, site.root / "data" / pmb5.name)
    list_files(site.root, download._MIRROR_FILES)
    assert [one.id for one in read_split("5.1.0", "test_long")] == ["p46/d0007"]
    assert len(site.requests) == 4
    assert read_split("5.1.0", "train", quality="copper", language="de")[0].text == "A Aal."
    assert len(site.requests) == 5
    with pytest.raises(MissingDataError, match="no copper data for 'en'"):
        read_split("5.1.0", "train", quality="copper")


def test_a_failed_download_says_what_to_do(site):
    with pytest.raises(HfDrsError, match=r"exp_data_3\.0\.0\.zip .*404.*--data-dir"):
        read_split("3.0.0", "dev")


def test_offline_mode_uses_only_the_cache(site, monkeypatch):
    dev_text("en")
    site.requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert dev_text("en") == "A elk."
    with pytest.raises(HfDrsError, match="HF_HUB_OFFLINE"):
        dev_text("nl")
    assert not site.requests


def test_the_shipped_checksums_fit_the_real_files(shared, tmp_path, monkeypatch):
    shutil.copytree(shared / "pmb/exp_data_2.2.0/en/gold", tmp_path / "site/data/pmb-2.2.0/gold")
    monkeypatch.setenv("HF_DRS_PMB_URL", (tmp_path / "site").as_uri())
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(download, "cached_assets_path", lambda *_, **__: tmp_path / "cache")
    # The reference data lacks the test DRSs, which come after both dev files.
    with pytest.raises(HfDrsError, match=r"Cannot download .*test\.txt "):
        read_split("2.2.0", "dev")
    assert len(read_split("2.2.0", "dev", data_dir=tmp_path / "cache")) == 682


def test_the_shipped_checksums_fit_release_5(shared):
    blob_ids = dict(line.split("\t") for line in download._MIRROR_FILES.read_text().splitlines())
    with (shared / "pmb/pmb-5.1.0/split/nl/dev/standard.sbn").open("rb") as file:
        assert download._has_blob_id(blob_ids["data/pmb-5.1.0/split/nl/dev/standard.sbn"], file)
