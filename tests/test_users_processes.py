"""Users' own worker processes, after the parent has parsed with several threads."""

import multiprocessing
import pickle
import signal
import sys
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest
import spacy
import torch
from datasets import Dataset
from datasets.fingerprint import Hasher

import hf_drs
import hf_drs.integrations.spacy_component
from hf_drs.parsing import Parser

TEXTS = ["Ida sings.", "Nobody came."]


def parse(text):
    torch.ones(1 << 20).sum()  # Large enough for threads, whatever the model and the CPU.
    return [str(hf_drs.parse(text, model=model)) for model in ("small", "paper")]


@pytest.fixture
def two_threads_and_a_deadline():
    others, threads = set(psutil.Process().children()), torch.get_num_threads()

    def give_up(*_):
        for worker in set(psutil.Process().children()) - others:
            worker.kill()
        pytest.fail("the workers hang")

    handler = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(120)
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(threads)
    signal.alarm(0)
    signal.signal(signal.SIGALRM, handler)


@pytest.mark.skipif(
    sys.platform != "linux" or torch.cuda.is_available(), reason="only Linux forks, and not CUDA"
)
def test_forked_workers_parse_and_do_not_hang(two_threads_and_a_deadline):
    expected = list(map(parse, TEXTS))
    forking = multiprocessing.get_context("fork")
    with forking.Pool(2) as pool:
        assert pool.map(parse, TEXTS) == expected
    with ProcessPoolExecutor(2, forking) as pool:
        assert list(pool.map(parse, TEXTS)) == expected
    rows = Dataset.from_dict({"text": TEXTS})
    assert rows.map(lambda row: {"drs": parse(row["text"])}, num_proc=2)["drs"][:] == expected
    assert torch.get_num_threads() == 2


def test_spacys_workers_take_a_component_that_has_parsed(two_threads_and_a_deadline):
    nlp = spacy.blank("en")
    nlp.add_pipe("drs_parser")
    expected = [str(nlp(text)._.drs) for text in TEXTS]
    assert [str(doc._.drs) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=1)] == expected


def test_a_parser_that_has_parsed_can_be_sent_to_a_worker(trained, adapted):
    for folder in trained, adapted:
        parser = Parser.load(folder, "cpu")
        expected = parser.parse(TEXTS)
        assert pickle.loads(pickle.dumps(parser)).parse(TEXTS) == expected


def test_datasets_can_cache_what_parse_gives():
    def add_drs(row):
        return {"drs": str(hf_drs.parse(row["text"]))}

    before = Hasher.hash(add_drs), Hasher.hash(hf_drs)
    add_drs({"text": "Ida sings."})
    assert (Hasher.hash(add_drs), Hasher.hash(hf_drs)) == before
