"""``hf-drs data``: prepare the PMB for `datasets.load_dataset`."""

import argparse
import sys
from pathlib import Path

from hf_drs._util.files import refuse_to_replace
from hf_drs.data import LANGUAGES, QUALITIES, MissingDataError, is_pmb
from hf_drs.data.prepared import CARD
from hf_drs.drs import ALL_RELEASES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--release", choices=ALL_RELEASES, default="2.2.0", help="default: %(default)s"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="default: %(default)s")
    parser.add_argument(
        "--quality", choices=QUALITIES, nargs="+", help="default: gold, and silver if there is any"
    )
    parser.add_argument(
        "--data-dir", metavar="PATH", help="a folder or zip file of the PMB (default: download it)"
    )
    parser.add_argument(
        "--unlabelled", action="store_true", help="also take the sentences that have no DRS"
    )
    parser.add_argument(
        "-o",
        "--output-dir",
        metavar="DIR",
        default="dataset_scripts/pmb",
        help="default: %(default)s",
    )


def run(arguments: argparse.Namespace) -> None:
    refuse_to_replace(Path(arguments.output_dir, CARD))
    # Imported here, so that --help does not wait for `datasets`.
    from datasets import disable_progress_bars

    from hf_drs.data.dataset import load_pmb
    from hf_drs.data.export import export_pmb, sizes

    if not sys.stderr.isatty():
        disable_progress_bars()
    configs = {}
    for quality in arguments.quality or ("gold", "silver"):
        try:
            configs[quality] = load_pmb(
                arguments.release,
                quality=quality,
                language=arguments.language,
                data_dir=arguments.data_dir,
                unlabelled=arguments.unlabelled,
            )
        except MissingDataError as error:
            if arguments.quality or quality == "gold":
                raise
            print(f"Left out: {error}", file=sys.stderr)
    release, language = arguments.release, arguments.language
    official = any(
        is_pmb(release, arguments.data_dir, quality=name, language=language) for name in configs
    )
    export_pmb(configs, arguments.output_dir, release=release, language=language, is_pmb=official)
    for quality, splits in configs.items():
        print(f"load_dataset({arguments.output_dir!r}, {quality!r}): {sizes(splits)}")
