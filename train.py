"""Train a parser: `accelerate launch train.py --recipe paper --output-dir runs/paper`."""

import sys

from hf_drs.training.command import main

if __name__ == "__main__":
    sys.exit(main())
