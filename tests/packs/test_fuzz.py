"""However a file is damaged, it loads or is refused with a message. Nothing else escapes."""

import io
import random
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.packs.grf.building import Pixels, container_1, showing
from tests.packs.grf.control.test_control import DEFAULT_OF_90, PATCHED_ROAD, assign, skip_if_file
from tests.packs.grf.openttd import TOWN_SET, grf
from tests.packs.native.test_pack_files import CLEAN, MANIFEST, as_folder, as_zip, pack
from ttdlike.packs.check import check_pack

CONTROL = [assign(1, 0, 3), skip_if_file(0x06, b"OTHR"), b"\x10\x20", *PATCHED_ROAD]
WITH_A_VEHICLE = MANIFEST + '[[vehicle]]\nkey = "a"\nlike = "bus_long"\nlengths = [9, 8]\n'


def in_a_tar(data):
    stream, member = io.BytesIO(), tarfile.TarInfo("set/set.grf")
    member.size = len(data)
    with tarfile.open(fileobj=stream, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()[: 1024 + len(data)]


def damaged(data, seed):
    chance, data = random.Random(seed), bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        data[chance.randrange(len(data))] = chance.choice([0, 1, 0x7F, 0xFF, chance.randrange(256)])
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.1 else data)


FILES = {
    "openttd.grf": grf(*TOWN_SET[:7], *TOWN_SET[-11:], *CONTROL, notes=[DEFAULT_OF_90]),
    "sortd.grf": container_1(showing([Pixels()] * 4)),
    "set.tar": in_a_tar(grf(*CONTROL)),
    "pack.toml": WITH_A_VEHICLE.encode(),
    "art/sheet.png": CLEAN,
    "pack.ZIP": None,
}


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=150)
@given(seed=st.integers(0, 2**32))
def test_damage_is_named_with_its_file(tmp_path_factory, name, seed):
    folder = as_folder(tmp_path_factory.mktemp("fuzz"), pack())
    whole = FILES[name] or as_zip(folder, pack()).read_bytes()
    (folder / name).write_bytes(damaged(whole, seed))
    problems = check_pack(folder if name in pack() else folder / name)
    for line in problems.errors + problems.warnings:
        assert line.startswith(str(folder)) and line.isprintable()
