"""``python -m hf_drs`` is the ``hf-drs`` command."""

import sys

from hf_drs.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
