"""The `[translation]` tables of a manifest, which give its texts in other languages."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple, replace

from ttdlike.content.names import clean_name
from ttdlike.language import spoken, tr
from ttdlike.packs.native.manifest import Manifest
from ttdlike.packs.reading.problems import Problems


def in_spoken_language(manifest: Manifest) -> dict[str, str]:
    """By the text in English: as a description is kept, and as a name is, on one line."""
    given = manifest.translation.get(spoken(), {})
    pairs = {text: local for text, local in given.items() if clean_name(local)}
    return pairs | {clean_name(text): clean_name(local) for text, local in pairs.items()}


def warn_of_strays(
    manifest: Manifest, road_files: Sequence[bytes], location: str, problems: Problems
) -> None:
    """Warn of translations whose English is nowhere in the pack, as after a change of name."""
    texts = set(map(clean_name, _texts_in(astuple(replace(manifest, translation={})))))
    given = {text for pairs in manifest.translation.values() for text in pairs}
    for text in sorted(given):
        if clean_name(text) not in texts and not any(text.encode() in each for each in road_files):
            problems.warn(
                location, tr("`translation`: nothing in the pack reads {text!r}", text=text)
            )


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
