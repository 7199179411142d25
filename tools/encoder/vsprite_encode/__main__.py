"""Run the encoder as `python -m vsprite_encode`."""

import sys

from .cli import main

sys.exit(main())
