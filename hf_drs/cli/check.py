"""``hf-drs check``: the Referee."""

import argparse
import json
import sys

from hf_drs.cli._common import warn
from hf_drs.cli._scoring import read_drss
from hf_drs.drs import ALL_RELEASES, check_any, infer_releases
from hf_drs.formats.escapes import visible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if any DRS is ill-formed."
    parser.add_argument("file", help="clauses, SBN or JSON lines, or - for standard input")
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
            reason = visible(str(fault)) if fault else None
            verdict = {"index": index, "line": line, "well_formed": not fault, "reason": reason}
            if drs.placeholder:
                verdict["placeholder"] = visible(drs.placeholder)
            print(json.dumps(verdict, ensure_ascii=False))
            continue
        words = f"ill-formed, {fault}" if fault else "well-formed"
        remark = f", but only a placeholder: {drs.placeholder}" if drs.placeholder else ""
        print(visible(f"DRS {index}, line {line}: {words}{remark}"))
    summary = f"{len(drss) - ill_formed} of {len(drss)} well-formed"
    name = "standard input" if arguments.file == "-" else arguments.file
    print(f"{name}: {summary} under release {' or '.join(releases)}", file=sys.stderr)
    if placeholders := sum(drs.placeholder is not None for drs in drss):
        warn(f"placeholders, which only keep a text's place: {placeholders} of {len(drss)}.")
    return 1 if ill_formed else 0
