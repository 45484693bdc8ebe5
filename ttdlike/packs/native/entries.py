"""What the `[[vehicle]]`, `[[building]]` and `[[shelter]]` tables of a manifest have in common."""

from collections.abc import Callable, Iterable, Mapping
from datetime import MAXYEAR
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta

from ttdlike.content.names import clean_name
from ttdlike.content.packs import Setting
from ttdlike.language import tr
from ttdlike.packs.native.parameters import Key, Name, OnlyIf, Parameters, holds
from ttdlike.packs.reading.problems import Mistake, Problems
from ttdlike.packs.reading.toml_reader import TomlTable, typed_fields

Year = Annotated[int, Meta(ge=1, le=MAXYEAR)]
_COMMON: dict[str, Any] = {
    "key": Key, "name": Name, "year": Year, "last_year": Year, "only_if": OnlyIf,
}  # fmt: skip

Thing = TypeVar("Thing")


class Entry(NamedTuple):
    """A table that has been checked. It makes a sound thing whatever the parameters are."""

    fields: TomlTable
    only_if: OnlyIf
    from_parameters: dict[str, str]  # the parameter that each of these fields takes its value from


class Sort(NamedTuple, Generic[Thing]):
    """One sort of table."""

    noun: str  # the table's name in the manifest, so it is never translated
    types: Mapping[str, Any]  # of its own fields
    make: Callable[[TomlTable], Thing]  # raises `Mistake`
    idle: Callable[[Thing, TomlTable], Iterable[str]] = lambda *_: ()  # what will have no effect

    def read(
        self, tables: list[TomlTable], parameters: Parameters, location: str, problems: Problems
    ) -> list[Entry]:
        entries, seen = [], set()
        for number, table in enumerate(tables, 1):
            here = f"{location}: {self.noun} {number} ({table.get('key')})"
            with problems.at(here):
                if entry := self._entry(table, parameters, here, problems):
                    for cause in self.idle(self.make(dict(entry.fields)), entry.fields):
                        problems.warn(here, cause)
                    if entry.fields.get("year", 1) > entry.fields.get("last_year", MAXYEAR):
                        problems.warn(here, tr("`last_year` is before `year`"))
                    if entry.fields["key"] in seen and not entry.only_if:
                        problems.warn(
                            here,
                            tr("it replaces an earlier {table} with that key", table=self.noun),
                        )
                    seen.add(entry.fields["key"])
                    entries.append(entry)
        return entries

    def made(self, entries: Iterable[Entry], values: Mapping[str, Setting]) -> list[Thing]:
        return [
            self.make(fields | {name: values[key] for name, key in from_parameters.items()})
            for fields, only_if, from_parameters in entries
            if holds(only_if, values)
        ]

    def _entry(
        self, table: TomlTable, parameters: Parameters, here: str, problems: Problems
    ) -> Entry | None:
        types, table, from_parameters = {**_COMMON, **self.types}, dict(table), {}
        for name, value in table.items():
            if name != "only_if" and isinstance(value, dict) and value.keys() == {"parameter"}:
                parameter = parameters.use(str(value["parameter"]))
                if not isinstance(values := parameter.values, range):
                    raise Mistake(
                        tr(
                            "`{field}`: `{key}` is not a number; use `only_if`",
                            field=name,
                            key=parameter.key,
                        )
                    )
                for end in (values[0], values[-1]):
                    at_end = tr(
                        "{location}, with `{key}` at {value}",
                        location=here,
                        key=parameter.key,
                        value=end,
                    )
                    typed_fields({name: end}, types, (), at_end, problems)
                table[name], from_parameters[name] = parameter.default, parameter.key
        fields = typed_fields(table, types, ["key"], here, problems)
        parameters.check(only_if := fields.pop("only_if", {}))
        if "name" in fields:
            fields["name"] = shown_name(fields["name"])
        return Entry(fields, only_if, from_parameters) if "key" in fields else None


def shown_name(text: str) -> str:
    if not (name := clean_name(text)):
        raise Mistake(tr("`name` must not be blank"))
    return name
