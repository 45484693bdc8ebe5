"""The buildings of each period since 1945. The older ones are in `town` itself, by kind.

Each module has `DESIGNS`, by kind. A kind that it leaves out looks as it did the period before.
"""
