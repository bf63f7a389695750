"""The pointwise work of a cell, of attention and of the readout, as one loop each for the CPU.

Arrays are contiguous float32. The backward loops redo the forward work, which is cheaper than
storing it. `fused.py` has the same steps in plain PyTorch.
"""

import numpy as np
from numpy import float32, ndarray

from hf_drs.model.compiled import compiled

EPSILON = 1e-9
_ZERO, _HALF, _ONE = float32(0), float32(0.5), float32(1)
# A minimax fit of tanh(x) / x in x squared, up to x = 8, highest power first. Its relative error
# is below float32's. The C library's tanh would keep the loops from vectorising.
_LIMIT = float32(8)
_ABOVE = tuple(map(float32, (1.52303736e-8, 2.18946302e-5, 3.57159609e-3, 0.134444963, 1)))
_BELOW = tuple(map(float32, (8.52242861e-7, 3.41128886e-4, 2.61644356e-2, 0.467778237, 1)))


@compiled
def tanh(x: float32) -> float32:
    x = _LIMIT if x > _LIMIT else x
    x = -_LIMIT if x < -_LIMIT else x
    s = x * x
    above = (((_ABOVE[0] * s + _ABOVE[1]) * s + _ABOVE[2]) * s + _ABOVE[3]) * s + _ABOVE[4]
    below = (((_BELOW[0] * s + _BELOW[1]) * s + _BELOW[2]) * s + _BELOW[3]) * s + _BELOW[4]
    return x * above / below


@compiled
def _dot(first: ndarray, second: ndarray) -> float32:
    total = _ZERO
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@compiled
def _moments(values: ndarray) -> tuple[float32, float32]:
    """The mean, and one over the standard deviation."""
    total = squares = _ZERO
    for i in range(len(values)):
        total += values[i]
    mean = total / float32(len(values))
    for i in range(len(values)):
        squares += (values[i] - mean) * (values[i] - mean)
    return mean, _ONE / np.sqrt(squares / float32(len(values)) + float32(EPSILON))


@compiled
def _add_normalised(total: ndarray, values: ndarray, gain: ndarray) -> None:
    mean, scale = _moments(values)
    for i in range(len(values)):
        total[i] += (values[i] - mean) * scale * gain[i]


@compiled
def _normalised_backward(
    gradient: ndarray, values: ndarray, gain: ndarray, of_values: ndarray, of_gain: ndarray
) -> None:
    """Set `of_values`, and add to `of_gain`."""
    mean, scale = _moments(values)
    level = slope = _ZERO
    for i in range(len(values)):
        normalised = (values[i] - mean) * scale
        of_gain[i] += gradient[i] * normalised
        level += gradient[i] * gain[i]
        slope += gradient[i] * gain[i] * normalised
    level, slope = level / float32(len(values)), slope * scale / float32(len(values))
    for i in range(len(values)):
        of_values[i] = scale * (gradient[i] * gain[i] - level - slope * (values[i] - mean))


@compiled
def _open_gates(gates: ndarray, from_input: ndarray, from_state: ndarray, own: ndarray) -> None:
    """`own` has three rows: the two gains and the bias."""
    size = len(gates) // 4
    for i in range(len(gates)):
        gates[i] = own[2, i]
    _add_normalised(gates, from_input, own[0])
    _add_normalised(gates, from_state, own[1])
    for gate in range(4):
        part = gates[gate * size : (gate + 1) * size]
        # The candidate is tanh(x). The others are sigmoids: 1/2 + tanh(x / 2) / 2.
        scale = _ONE if gate == 2 else _HALF
        for i in range(size):
            part[i] = _ONE - scale + scale * tanh(scale * part[i])


@compiled
def cell(
    from_input: ndarray, from_state: ndarray, memory: ndarray, parameters: ndarray
) -> tuple[ndarray, ndarray]:
    """Rows of [4 * size] twice and of [size], shared out evenly among the stacked cells."""
    rows, size = memory.shape
    output, updated = np.empty((rows, size), float32), np.empty((rows, size), float32)
    gates = np.empty(4 * size, float32)
    forget, admit, candidate, emit = gates, gates[size:], gates[2 * size :], gates[3 * size :]
    for row in range(rows):
        own = parameters[row * len(parameters) // rows]
        _open_gates(gates, from_input[row], from_state[row], own)
        for i in range(size):
            updated[row, i] = forget[i] * memory[row, i] + admit[i] * candidate[i]
        for i in range(size):
            output[row, i] = emit[i] * tanh(updated[row, i])
    return output, updated


@compiled
def cell_backward(
    of_output: ndarray,
    of_updated: ndarray,
    from_input: ndarray,
    from_state: ndarray,
    memory: ndarray,
    parameters: ndarray,
    of_parameters: ndarray,
) -> tuple[ndarray, ndarray, ndarray]:
    """The gradients of `from_input`, `from_state` and `memory`. Adds to `of_parameters`."""
    rows, size = memory.shape
    of_input, of_state = np.empty((rows, 4 * size), float32), np.empty((rows, 4 * size), float32)
    of_memory, squashed = np.empty((rows, size), float32), np.empty(size, float32)
    gates, of_gates = np.empty(4 * size, float32), np.empty(4 * size, float32)
    forget, admit, candidate, emit = gates, gates[size:], gates[2 * size :], gates[3 * size :]
    of_admit, of_candidate, of_emit = of_gates[size:], of_gates[2 * size :], of_gates[3 * size :]
    for row in range(rows):
        copy = row * len(parameters) // rows
        own, of_own, of_new = parameters[copy], of_parameters[copy], of_memory[row]
        _open_gates(gates, from_input[row], from_state[row], own)
        # Loops that write one array each are the ones that the compiler vectorises.
        for i in range(size):
            squashed[i] = tanh(forget[i] * memory[row, i] + admit[i] * candidate[i])
        for i in range(size):
            slope = emit[i] * (_ONE - squashed[i] * squashed[i])
            of_new[i] = of_updated[row, i] + of_output[row, i] * slope
        for i in range(size):
            of_gates[i] = of_new[i] * memory[row, i] * forget[i] * (_ONE - forget[i])
        for i in range(size):
            of_admit[i] = of_new[i] * candidate[i] * admit[i] * (_ONE - admit[i])
        for i in range(size):
            of_candidate[i] = of_new[i] * admit[i] * (_ONE - candidate[i] * candidate[i])
        for i in range(size):
            of_emit[i] = of_output[row, i] * squashed[i] * emit[i] * (_ONE - emit[i])
        for i in range(size):
            of_new[i] *= forget[i]
        for i in range(4 * size):
            of_own[2, i] += of_gates[i]
        _normalised_backward(of_gates, from_input[row], own[0], of_input[row], of_own[0])
        _normalised_backward(of_gates, from_state[row], own[1], of_state[row], of_own[1])
    return of_input, of_state, of_memory


@compiled
def attention(
    queries: ndarray,
    owners: ndarray,
    keys: ndarray,
    values: ndarray,
    lengths: ndarray,
    parameters: ndarray,
) -> tuple[ndarray, ndarray]:
    """Each row's context and weights. `parameters` has two rows: the gain and the vector."""
    rows, size = queries.shape
    contexts, weights = np.zeros((rows, size), float32), np.empty((rows, keys.shape[1]), float32)
    for row, owner in enumerate(owners):
        query, top, mass = np.zeros(size, float32), float32(-np.inf), _ZERO
        _add_normalised(query, queries[row], parameters[0])
        for place in range(lengths[owner]):
            score = _ZERO
            for i in range(size):
                score += parameters[1, i] * tanh(keys[owner, place, i] + query[i])
            weights[row, place], top = score, max(top, score)
        for place in range(lengths[owner]):
            weights[row, place] = np.exp(weights[row, place] - top)
            mass += weights[row, place]
        for place in range(lengths[owner]):
            weight = weights[row, place] = weights[row, place] / mass
            for i in range(size):
                contexts[row, i] += weight * values[owner, place, i]
    return contexts, weights


@compiled
def attention_backward(
    of_contexts: ndarray,
    contexts: ndarray,
    weights: ndarray,
    queries: ndarray,
    keys: ndarray,
    values: ndarray,
    lengths: ndarray,
    parameters: ndarray,
    of_keys: ndarray,
    of_values: ndarray,
    of_parameters: ndarray,
) -> ndarray:
    """The gradient of `queries`, which has a row for each sentence. Adds to the last three."""
    rows, size = queries.shape
    of_queries, hidden = np.empty((rows, size), float32), np.empty(size, float32)
    for row in range(rows):
        query, of_query = np.zeros(size, float32), np.zeros(size, float32)
        _add_normalised(query, queries[row], parameters[0])
        expected = _dot(of_contexts[row], contexts[row])
        for place in range(lengths[row]):
            weight = weights[row, place]
            of_score = weight * (_dot(of_contexts[row], values[row, place]) - expected)
            for i in range(size):
                of_values[row, place, i] += weight * of_contexts[row, i]
            for i in range(size):
                hidden[i] = tanh(keys[row, place, i] + query[i])
            for i in range(size):
                of_parameters[1, i] += of_score * hidden[i]
            for i in range(size):
                of_sum = of_score * parameters[1, i] * (_ONE - hidden[i] * hidden[i])
                of_keys[row, place, i] += of_sum
                of_query[i] += of_sum
        _normalised_backward(
            of_query, queries[row], parameters[0], of_queries[row], of_parameters[0]
        )
    return of_queries


@compiled
def readout(products: tuple[ndarray, ...], parameters: ndarray) -> ndarray:
    """`parameters` has a gain for each product, and then the bias."""
    outputs = np.zeros(products[0].shape, float32)
    for row in range(len(outputs)):
        total = outputs[row]
        for part in range(len(products)):
            _add_normalised(total, products[part][row], parameters[part])
        for i in range(len(total)):
            total[i] = tanh(total[i] + parameters[len(products), i])
    return outputs
