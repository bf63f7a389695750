"""A stage's optimiser and its learning rate at each step."""

import torch
from torch import Tensor, nn

from hf_drs.model.layers import Projection
from hf_drs.training.recipe import Stage

_SMALLEST_MATRIX = 32
_HIDDEN = Projection, nn.Linear, nn.LSTM


def rate_factor(stage: Stage, step: int, steps_per_epoch: int) -> float:
    if stage.schedule == "epoch":
        return stage.decay ** max(0, step // steps_per_epoch + 2 - stage.decay_start)
    steps = stage.epochs * steps_per_epoch
    rising = (step + 1) / max(1, stage.warmup * steps)
    return min(rising, (1 - step / steps) / (1 - stage.warmup), 1)


class Optimiser:
    """AdamW, and Muon for the hidden matrices where the stage asks for it.

    The model's gradients must already exist, and must stay where they are.
    """

    def __init__(self, model: nn.Module, stage: Stage) -> None:
        matrices: list[Tensor] = []
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for path, module in model.named_modules():
            for name, parameter in module.named_parameters(recurse=False):
                hidden = name.startswith("weight") and isinstance(module, _HIDDEN)
                if stage.muon and hidden and min(parameter.shape[-2:]) >= _SMALLEST_MATRIX:
                    matrices += _matrices(parameter)
                    continue
                rate = stage.adapter_learning_rate if ".adapters." in path else stage.learning_rate
                decay = 0.0 if name.endswith(("gain", "bias")) else stage.weight_decay
                groups.setdefault((rate, decay), []).append(parameter)
        settings = [
            {"params": parameters, "peak": rate, "weight_decay": decay}
            for (rate, decay), parameters in groups.items()
        ]
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(settings, betas=(0.9, stage.adam_beta2), fused=True)
        ]
        if matrices:
            self.parts.append(
                torch.optim.Muon(
                    [{"params": matrices, "peak": stage.learning_rate}],
                    weight_decay=stage.weight_decay,
                    adjust_lr_fn="match_rms_adamw",
                )
            )

    def step(self, factor: float) -> None:
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = group["peak"] * factor
            part.step()

    def state(self) -> dict[str, Tensor]:
        return {
            f"{number}.{index}.{name}": tensor
            for number, part in enumerate(self.parts)
            for index, state in part.state_dict()["state"].items()
            for name, tensor in state.items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        saved = [part.state_dict() for part in self.parts]
        for key, tensor in tensors.items():
            number, index, name = key.split(".")
            saved[int(number)]["state"].setdefault(int(index), {})[name] = tensor
        for part, state in zip(self.parts, saved, strict=True):
            part.load_state_dict(state)


def _matrices(parameter: Tensor) -> list[Tensor]:
    """Muon takes two axes only, so stacked matrices are given as views, with their gradients."""
    assert parameter.grad is not None
    shape = -1, *parameter.shape[-2:]
    views = list(parameter.detach().view(shape))
    for view, gradient in zip(views, parameter.grad.view(shape), strict=True):
        view.grad = gradient
    return views
