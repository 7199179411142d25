"""Lets `python3 tools/art NAME FOLDER` run the package beside this file."""

from vsprite_art.cli import main

main()
