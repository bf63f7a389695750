try:
    from hf_drs.model import AnchoredConfig, AnchoredModel, AnchoredProcessor
except ImportError as error:
    raise ImportError(
        "This model needs the hf_drs package. Install it from its Git repository, with "
        "`pip install .` in a clone: it is not on PyPI."
    ) from error
