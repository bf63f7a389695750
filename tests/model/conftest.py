from collections import Counter

import pytest
import tiny
import torch

from hf_drs.model import ARCHITECTURES
from hf_drs.model.processing import TrainingText


@pytest.fixture
def untrained(architecture):
    model_class, processor_class = ARCHITECTURES[architecture]
    blank = processor_class()
    surveys = (blank.survey(TrainingText(*document)) for document in tiny.DOCUMENTS)
    processor = blank.fitted(sum(surveys, Counter()))
    torch.manual_seed(0)
    config = model_class.config_class(**tiny.SETTINGS[architecture], **processor.config_sizes())
    return model_class(config).eval(), processor
