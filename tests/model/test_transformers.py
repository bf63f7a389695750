"""Every architecture in the hands of transformers: `Trainer`, `return_dict` and `dtype`."""

import pytest
import tiny
import torch
from datasets import Dataset
from transformers import Trainer, TrainingArguments, pipeline

import hf_drs.pipeline
from hf_drs.errors import HfDrsError
from hf_drs.model.loading import load_model
from hf_drs.parsing import Parser

ROWS = Dataset.from_dict({"text": tiny.TEXTS[:8], "drs": list(map(str, tiny.DRSS[:8]))})


def trainer(model, processor, folder, **changes):
    settings = {"remove_unused_columns": False, "use_cpu": True, "disable_tqdm": True} | changes
    return Trainer(
        model,
        TrainingArguments(folder, **settings),
        data_collator=processor.collate,
        train_dataset=ROWS,
        eval_dataset=ROWS,
        processing_class=processor,
    )


def test_trainer_learns_evaluates_and_saves_a_parser(untrained, tmp_path):
    settings = {"learning_rate": 0.02, "num_train_epochs": 4, "eval_strategy": "epoch"}
    sizes = {"per_device_train_batch_size": 4, "per_device_eval_batch_size": 3}
    run = trainer(*untrained, tmp_path, **settings, **sizes)
    before = run.evaluate()["eval_loss"]
    run.train()
    assert run.predict(ROWS).metrics["test_loss"] < 0.7 * before
    saved = Parser.load(tmp_path / "checkpoint-8", "cpu")
    assert saved.parse(tiny.TEXTS[:2]) == Parser(*untrained).parse(tiny.TEXTS[:2])


def test_accumulation_changes_neither_the_loss_nor_the_step(trained, tmp_path, monkeypatch):
    outcomes = []
    for steps in 1, 4:
        model, processor = load_model(trained)
        monkeypatch.setattr(model, "train", lambda mode=True: None)  # No dropout, then.
        settings = {"max_steps": 1, "optim": "sgd", "learning_rate": 0.1, "max_grad_norm": 0}
        sizes = {"per_device_train_batch_size": 8 // steps, "gradient_accumulation_steps": steps}
        result = trainer(model, processor, tmp_path, **settings, **sizes).train()
        outcomes.append((torch.tensor(result.training_loss), model.state_dict()))
    torch.testing.assert_close(*outcomes, atol=1e-3, rtol=1e-3)
    with pytest.raises(AssertionError):
        torch.testing.assert_close(model.state_dict(), load_model(trained)[0].state_dict())


def test_rows_that_cannot_be_learnt_are_told_apart(untrained):
    _, processor = untrained
    text, drs = ROWS[0]["text"], ROWS[0]["drs"]
    rows = [{"text": text, "drs": one} for one in (drs, None, 'b1 dog "n.01" x1', "b1 ?")]
    assert list(map(processor.can_learn, rows)) == [True, False, False, False]
    with pytest.raises(HfDrsError, match="remove_unused_columns=False"):
        processor.collate([{}])
    with pytest.raises(HfDrsError, match="use collate"):
        processor(ROWS[0])


def test_training_rows_are_tidied_as_texts_are_in_parsing(untrained):
    _, processor = untrained
    rough = ROWS[0] | {"text": f"\x1b[1m{ROWS[0]['text']}\x1b[0m"}
    torch.testing.assert_close(dict(processor.collate([rough])), dict(processor.collate([ROWS[0]])))


def test_the_usual_options_of_a_call_are_taken(untrained):
    model, processor = untrained
    batch = processor.collate(ROWS.to_list())
    loss = model(**batch).loss
    assert model(**batch, return_dict=True, output_hidden_states=False).loss == loss
    assert model(**batch, return_dict=False)[0] == loss
    assert type(model(**batch, return_dict=False)) is tuple


@pytest.mark.parametrize("dtype", [torch.bfloat16, "float16"])
def test_a_narrow_dtype_changes_no_parse(trained, dtype, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    pipe = pipeline("drs-parsing", model=trained, dtype=dtype, trust_remote_code=True)
    assert pipe(tiny.TEXTS[:3], return_parses=True) == hf_drs.parse(tiny.TEXTS[:3], trained)
    pipe.model.half()
    with pytest.raises(HfDrsError, match=r"call model\.float\(\)"):
        pipe(tiny.TEXTS[0])
