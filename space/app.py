import os

from hf_drs.demo import build, launch
from hf_drs.parsing import Parser
from hf_drs.pretrained import DEFAULT

demo = build(Parser.load(os.environ.get("HF_DRS_MODEL", DEFAULT)))

if __name__ == "__main__":
    print(launch(demo, host=None), flush=True)
    demo.block_thread()
