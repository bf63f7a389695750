"""How fast each format is written: python benchmarks/formats.py CLAUSE_FILE"""

import argparse
import time

from hf_drs.drs import DRS, get_release, infer_releases, load
from hf_drs.formats import FORMATS, render

_SENTENCES = (50, 500)


def seconds(drss: DRS | list[DRS], name: str) -> float:
    """The least processor time of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        render(drss, name)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help=f"at least {max(_SENTENCES)} well-formed DRSs")
    drss = load(parser.parse_args().file)
    release = get_release(infer_releases(drss)[0])
    texts = [release.join(drss[:count]) for count in _SENTENCES]
    print(
        "format", "DRSs a second", *(f"{count} sentences as one" for count in _SENTENCES), sep="\t"
    )
    for name in [name for name in FORMATS if release.is_sbn or name != "sbn"]:
        long = (f"{1000 * seconds(text, name):.0f} ms" for text in texts)
        print(name, f"{len(drss) / seconds(drss, name):,.0f}", *long, sep="\t")


if __name__ == "__main__":
    main()
