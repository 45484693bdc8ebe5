"""Reads TOML a key at a time, since decoding it whole would stop at the first mistake."""

import difflib
import tomllib
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

import msgspec

from ttdlike.language import tr
from ttdlike.packs.reading import slips
from ttdlike.packs.reading.problems import Mistake, Problems

TomlTable: TypeAlias = dict[str, Any]

# tomllib's time grows with the square of the number of parts in a dotted key.
MAX_DOTS_IN_A_LINE = 100


def parse_toml(data: bytes) -> TomlTable:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Mistake(
            tr("not UTF-8 text (byte {offset}); save it as UTF-8", offset=error.start)
        ) from error
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS_IN_A_LINE:
            raise Mistake(
                tr(
                    "line {number} has more than {most} dots",
                    number=number,
                    most=MAX_DOTS_IN_A_LINE,
                )
            )
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise Mistake(tr("its values are nested too deeply")) from error
    except ValueError as error:
        raise Mistake(with_advice(str(error), slips.on_syntax(str(error), text))) from error


def typed_fields(
    table: TomlTable,
    types: Mapping[str, Any],
    required: Collection[str],
    location: str,
    problems: Problems,
) -> TomlTable:
    """The entries of `table` whose values fit `types`. The others are noted as problems."""
    good = {}
    for key, value in table.items():
        if key not in types:
            cause = tr("unknown key `{key}`", key=key)
            problems.error(location, with_advice(cause, suggestion(key, types)))
            continue
        try:
            good[key] = msgspec.convert(value, types[key])
        except msgspec.ValidationError as error:
            problems.error(
                location, with_advice(f"`{key}`: {error}", slips.on_type(str(error), key))
            )
    for key in required:
        if key not in table:
            problems.error(location, tr("`{key}` is missing", key=key))
    return good


def field_types(struct: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}


def required_fields(struct: type[msgspec.Struct]) -> list[str]:
    return [field.encode_name for field in msgspec.structs.fields(struct) if field.required]


def suggestion(wrong: str, known: Collection[str]) -> str:
    by_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(wrong[:50].lower(), by_case, 1)
    return tr("did you mean `{name}`?", name=by_case[close[0]]) if close else ""


def with_advice(cause: str, advice: str) -> str:
    return f"{cause}; {advice}" if advice else cause
