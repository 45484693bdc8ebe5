"""Advice on the usual slips in typing TOML, which the libraries report in programmers' words."""

import re

from ttdlike.language import english, tr


def on_syntax(message: str, text: str) -> str:
    """For an error from tomllib."""
    if english("Unescaped") in message or english("hex value") in message:
        return tr("write / between folders")
    if not (place := re.search(english(r"line (\d+), column (\d+)"), message)):
        return ""
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    found = line[column : column + 1]
    if not found.isascii() and not found.isalpha():
        return tr("use plain quotes, spaces and minus signs, as a text editor types them")
    if re.search(r"= *-?\d+(,\d|[ a-z%/]+$)", line.rstrip()):
        return tr("write a number plainly, such as 1200 or 3.2")
    if found.isalpha() and line[:column].rstrip().endswith("="):
        return tr("put text in quotes")
    return ""


def on_type(message: str, key: str) -> str:
    """For an error from msgspec."""
    if re.match(english("Expected `(int|float).*got `str`"), message):
        return tr("write a number, without quotes")
    if re.match(english("Expected `int.*got `float`"), message):
        return tr("write a whole number")
    if message == english("Expected `array`, got `object`"):
        return tr("head each table [[{key}]], with two brackets", key=key)
    if message == english("Expected `array`, got `str`"):
        return tr('write a list, such as ["one", "two"]')
    if re.search(english("colou?r`$|`color`"), message):
        return tr('write it like `colour = "#e8d8a0"`')
    return ""
