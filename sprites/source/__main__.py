import argparse
import sys

from sprites.source.build import build

parser = argparse.ArgumentParser("python -m sprites.source", description="Draw a bundled pack.")
parser.add_argument("names", nargs="*", help="art modules or sheets to draw (default: all)")
parser.add_argument("--pack", choices=("base", "winter"), default="base")
options = parser.parse_args()
sys.exit(0 if build(options.names, options.pack) else 1)
