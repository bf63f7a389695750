try:
    from hf_drs.model import GraphConfig, GraphModel, GraphProcessor
except ImportError as error:
    raise ImportError(
        "This model needs the hf_drs package. Install it from its Git repository, with "
        "`pip install .` in a clone: it is not on PyPI."
    ) from error


def __getattr__(name):
    # Pipelines are slow to import, so only those who ask for one wait.
    if name != "DrsParsingPipeline":
        raise AttributeError(name)
    from importlib import import_module

    return import_module("hf_drs.pipeline").DrsParsingPipeline
