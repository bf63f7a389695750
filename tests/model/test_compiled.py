import subprocess
import sys

LOOP = """
from hf_drs.model.compiled import compiled
from loops.sizes import SIZE

@compiled
def size():
    return SIZE
"""
# Only this one file of hf_drs.model is needed, and the others would import torch.
RUN = """
import sys, types, hf_drs
sys.modules["hf_drs.model"] = package = types.ModuleType("hf_drs.model")
package.__path__ = [hf_drs.__path__[0] + "/model"]
from loops.loop import size
print(size(), sum(size.stats.cache_hits.values()))
"""


def test_a_stored_loop_is_renewed_when_another_files_constant_changes(tmp_path):
    (tmp_path / "loops").mkdir()
    (tmp_path / "loops/loop.py").write_text(LOOP)

    def result_and_cache_hits(size):
        (tmp_path / "loops/sizes.py").write_text(f"SIZE = {size}")
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert result_and_cache_hits(1) == ["1", "0"]
    assert result_and_cache_hits(1) == ["1", "1"]
    assert result_and_cache_hits(2) == ["2", "0"]
