import argparse
import sys

from sprites.source.build import build

parser = argparse.ArgumentParser("python -m sprites.source", description="Draw the base pack.")
parser.add_argument("names", nargs="*", help="art modules or sheets to draw (default: all)")
sys.exit(0 if build(parser.parse_args().names) else 1)
