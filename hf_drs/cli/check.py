"""``hf-drs check``: the Referee."""

import argparse
import json
import sys

from hf_drs.cli._scoring import read_drss
from hf_drs.drs import ALL_RELEASES, check_any, infer_releases


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if any DRS is ill-formed."
    parser.add_argument("file", help="a clause file, or - for standard input")
    parser.add_argument(
        "--release", choices=ALL_RELEASES, help="whose rules apply (default: what most DRSs fit)"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON object for each DRS")
    parser.add_argument("-q", "--quiet", action="store_true", help="list only the ill-formed")


def run(arguments: argparse.Namespace) -> int:
    drss = list(read_drss(arguments.file))
    releases = (arguments.release,) if arguments.release else infer_releases(drss)
    ill_formed = 0
    for index, drs in enumerate(drss, 1):
        fault = check_any(drs, releases)
        ill_formed += fault is not None
        if arguments.quiet and not fault:
            continue
        line = drs.line_of(fault.clause if fault else None)
        if arguments.json:
            reason = str(fault) if fault else None
            verdict = {"index": index, "line": line, "well_formed": not fault, "reason": reason}
            print(json.dumps(verdict, ensure_ascii=False))
        else:
            print(f"DRS {index}, line {line}: {f'ill-formed, {fault}' if fault else 'well-formed'}")
    summary = f"{len(drss) - ill_formed} of {len(drss)} well-formed"
    print(f"{summary} under release {' or '.join(releases)}", file=sys.stderr)
    return 1 if ill_formed else 0
