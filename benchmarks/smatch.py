"""Time ``hf-drs score`` on SBN as a whole process, which proves both `f1` and `official_f1`.

    python benchmarks/smatch.py FOLDER

FOLDER holds `pmb/pmb-5.1.0`, `pmb/samples-5.0.0/en-long-dev.sbn`, and a parser's output for each in
`outputs/5.1.0`.
"""

import argparse
from pathlib import Path

from counter import run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    outputs, pmb = folder / "outputs/5.1.0", folder / "pmb"
    dev = pmb / "pmb-5.1.0/split/en/dev/standard.sbn"
    run("1,195 sentences", outputs / "trial-dev.sbn", dev, repeats=7)
    long = outputs / "trial-long-dev.sbn", pmb / "samples-5.0.0/en-long-dev.sbn"
    run("51 long texts, one process", *long, "-p", "1", repeats=1)
    run("51 long texts, all cores", *long, repeats=1)


if __name__ == "__main__":
    main()
