"""Which device and number format the models compute in."""

import functools
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, cast

import torch

_in_integers = ContextVar("in_integers", default=False)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies bfloat16 itself; emulating it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    # oneDNN does the multiplying, and ONEDNN_MAX_CPU_ISA may hold it to less than the CPU has.
    return (
        device.type == "cpu"
        and torch.cpu._is_avx512_bf16_supported()
        and torch.backends.mkldnn.is_available()
        and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )


def mixed_precision(device: torch.device, enabled: bool = True) -> torch.autocast:
    """Matrix products in bfloat16 where that is faster; states and norms stay in float32."""
    # Autocast's cache of cast weights cannot be captured in a CUDA graph.
    return torch.autocast(
        device.type, torch.bfloat16, enabled and has_fast_bfloat16(device), cache_enabled=False
    )


def product_dtype(weight: torch.Tensor) -> torch.dtype:
    kind = weight.device.type
    return torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else weight.dtype


@contextmanager
def search_precision(device: torch.device, narrow: bool = True) -> Iterator[None]:
    """For a search: products in 8-bit integers on a CPU, and mixed precision on a GPU."""
    token = _in_integers.set(narrow and device.type == "cpu")
    try:
        with torch.inference_mode(), mixed_precision(device, narrow and device.type != "cpu"):
            yield
    finally:
        _in_integers.reset(token)


def multiplies_integers(module: torch.nn.Module) -> bool:
    return _in_integers.get() and not module.training


def fused_on_gpu[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile pointwise work for GPU training, where every kernel launch counts.

    Triton needs a C compiler, Python's headers and a recent card. Where it cannot compile, the
    function runs as it is.
    """
    compiled = [functools.cache(lambda: torch.compile(function, dynamic=True))]

    @functools.wraps(function)
    def dispatch(first: torch.Tensor, *rest: Any) -> Any:
        if compiled and compiles(first):
            try:
                return compiled[0]()(first, *rest)
            except torch._dynamo.exc.TorchDynamoException as error:
                compiled.clear()
                warnings.warn(f"Training is not compiled, and slower: {error}", stacklevel=2)
        return function(first, *rest)

    return cast(Function, dispatch)


def compiles(tensor: torch.Tensor) -> bool:
    return tensor.is_cuda and tensor.requires_grad
