"""Which device and number format the models compute in."""

import functools
import shutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

import torch

Function = TypeVar("Function", bound=Callable[..., Any])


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


def multiplies_integers(module: torch.nn.Module) -> bool:
    """Whether this is a mixed-precision search on a CPU, where 8-bit products are faster still.

    Every processor with AVX-512's bfloat16 instructions also has its integer ones.
    """
    searching = torch.is_inference_mode_enabled() and not module.training
    return searching and torch.is_autocast_enabled("cpu")


def fused_on_gpu(function: Function) -> Function:
    """Compile pointwise work for GPU training, where every kernel launch counts.

    Triton builds its launchers with the C compiler, so without one the function runs as it is.
    """

    @functools.cache
    def compiled() -> Callable[..., Any]:
        if not (shutil.which("gcc") or shutil.which("clang")):
            return function
        return torch.compile(function, dynamic=True)

    @functools.wraps(function)
    def dispatch(first: torch.Tensor, *rest: Any) -> Any:
        return (compiled() if first.is_cuda and first.requires_grad else function)(first, *rest)

    return cast(Function, dispatch)
