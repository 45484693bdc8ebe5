"""What the `[[vehicle]]`, `[[building]]` and `[[shelter]]` tables of a manifest have in common."""

from collections.abc import Callable, Iterator, Mapping
from datetime import MAXYEAR
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from ttdlike.content.names import clean_name
from ttdlike.packs.reading.problems import Mistake, Problems
from ttdlike.packs.reading.toml_reader import TomlTable, typed_fields

Key = Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Year = Annotated[int, Meta(ge=1, le=MAXYEAR)]
COMMON_TYPES: dict[str, Any] = {"key": Key, "name": Name, "year": Year, "last_year": Year}

Entry = TypeVar("Entry")


def read_entries(
    tables: list[TomlTable],
    types: Mapping[str, Any],
    make: Callable[[TomlTable], Entry],
    location: str,
    problems: Problems,
) -> Iterator[Entry]:
    for number, table in enumerate(tables, 1):
        here = f"{location} {number} ({table.get('key')})"
        fields = typed_fields(table, types, ["key"], here, problems)
        if "key" in fields:
            with problems.at(here):
                if "name" in fields:
                    fields["name"] = shown_name(fields["name"])
                yield make(fields)


def shown_name(text: str) -> str:
    if not (name := clean_name(text)):
        raise Mistake("`name` must not be blank")
    return name
