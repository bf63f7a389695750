"""Fill this folder with the PMB, so that `load_dataset("dataset_scripts/pmb", "gold")` works.

This is `hf-drs data` with this folder as its output, and takes the same options. See docs/data.md.
"""

import sys
from pathlib import Path

from hf_drs.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["data", "--output-dir", str(Path(__file__).parent), *sys.argv[1:]]))
