"""`accelerate launch -m hf_drs.training`: train.py, for an installed package."""

import sys

from hf_drs.training.command import main

sys.exit(main())
