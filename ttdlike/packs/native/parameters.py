"""The `[[parameter]]` tables of a manifest, and the `only_if` that other tables may have."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

from msgspec import Meta

from ttdlike.content.names import clean_name
from ttdlike.content.packs import Setting
from ttdlike.language import tr
from ttdlike.packs.reading.problems import Mistake, Problems, either
from ttdlike.packs.reading.toml_reader import TomlTable, suggestion, typed_fields, with_advice

Key = Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
# For each parameter that it names, the value that it wants or a list of those that will do.
OnlyIf: TypeAlias = dict[str, Setting | tuple[Setting, ...]]

_Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_TYPES: dict[str, Any] = {
    "key": Key,
    "name": Name,
    "description": Annotated[str, Meta(max_length=2_000)],
    "default": Setting,
    "min": _Number,
    "max": _Number,
    "choices": Annotated[tuple[Name, ...], Meta(min_length=2, max_length=100)],
}


class Parameter(NamedTuple):
    """A switch, a choice among words, or a whole number in a range."""

    key: str
    name: str
    description: str
    values: Sequence[Setting]
    default: Setting

    def allows(self, value: Setting) -> bool:
        # Python counts True as 1.
        return type(value) is type(self.default) and value in self.values

    def value_in(self, settings: Mapping[str, Setting]) -> Setting:
        """A setting that the pack no longer allows gives way to the default."""
        value = settings.get(self.key, self.default)
        return value if self.allows(value) else self.default

    @property
    def described(self) -> str:
        if isinstance(self.values, range):
            return tr("a number from {least} to {most}", least=self.values[0], most=self.values[-1])
        return tr("true or false") if self.allows(True) else either(map(repr, self.values))


class Parameters:
    """A manifest's parameters. It notes which of them the other tables use."""

    def __init__(self, tables: list[TomlTable], location: str, problems: Problems) -> None:
        self.by_key: dict[str, Parameter] = {}
        self.used: set[str] = set()
        for number, table in enumerate(tables, 1):
            here = tr(
                "{location}: parameter {number} ({key})",
                location=location,
                number=number,
                key=table.get("key"),
            )
            fields = typed_fields(table, _TYPES, ["key"], here, problems)
            if "key" in fields:
                with problems.at(here):
                    if fields["key"] in self.by_key:
                        raise Mistake(tr("an earlier parameter has that key"))
                    self.by_key[fields["key"]] = _parameter(fields)

    def use(self, key: str) -> Parameter:
        if key not in self.by_key:
            cause = tr("no parameter has the key {key!r}", key=key)
            raise Mistake(with_advice(cause, suggestion(key, self.by_key)))
        self.used.add(key)
        return self.by_key[key]

    def check(self, only_if: OnlyIf) -> None:
        for key, wanted in only_if.items():
            parameter = self.use(key)
            if not _listed(wanted) or not all(map(parameter.allows, _listed(wanted))):
                raise Mistake(
                    tr(
                        "`only_if` can never hold: `{key}` is {values}",
                        key=key,
                        values=parameter.described,
                    )
                )


def holds(only_if: OnlyIf, values: Mapping[str, Setting]) -> bool:
    return all(values[key] in _listed(wanted) for key, wanted in only_if.items())


def _listed(wanted: Setting | tuple[Setting, ...]) -> tuple[Setting, ...]:
    return wanted if isinstance(wanted, tuple) else (wanted,)


def _parameter(fields: TomlTable) -> Parameter:
    values: Sequence[Setting] = fields.get("choices", (False, True))
    if bounds := fields.keys() & {"min", "max"}:
        if len(bounds) < 2 or "choices" in fields or fields["min"] >= fields["max"]:
            raise Mistake(tr("a number needs a `min` and a greater `max`, and no `choices`"))
        values = range(fields["min"], fields["max"] + 1)
    name = clean_name(fields.get("name", "")) or fields["key"]
    parameter = Parameter(fields["key"], name, fields.get("description", ""), values, values[0])
    if not parameter.allows(default := fields.get("default", values[0])):
        if parameter.allows(True):
            raise Mistake(
                tr("`default` must be true or false, unless you give `choices`, or `min` and `max`")
            )
        raise Mistake(tr("`default` must be {values}", values=parameter.described))
    return parameter._replace(default=default)
