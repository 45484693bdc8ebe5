"""A manifest with a slip of the kind that people make is refused with what to type instead."""

import pytest

from ttdlike.cli.main import main

VEHICLE = 'name = "Mine"\n[[vehicle]]\nkey = "mine"\nlike = "trolley_classic"\n'


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (
            "name = \N{LEFT DOUBLE QUOTATION MARK}Mine\N{RIGHT DOUBLE QUOTATION MARK}",
            "plain quotes",
        ),
        (VEHICLE + "poles = { behind = \N{MINUS SIGN}1.5 }", "minus signs"),
        (VEHICLE + "poles = { height = 3,2 }\n", "such as 1200 or 3.2"),
        (VEHICLE + "speed_kmh = 60 km/h\r\n", "such as 1200 or 3.2"),
        ("name = Світлячок\n", "put text in quotes"),
        (VEHICLE + 'year = "1950"', "a number, without quotes"),
        (VEHICLE + "capacity = 80.5", "a whole number"),
        (VEHICLE.replace("[[vehicle]]", "[vehicle]"), "[[vehicle]], with two brackets"),
        (VEHICLE + 'liveries = "Day, Night"', "write a list"),
        (VEHICLE + 'liveries = [{ name = "Day", colour = "navy" }]', 'colour = "#e8d8a0"'),
        (VEHICLE + 'liveries = [{ name = "Day", color = "#000080" }]', 'colour = "#e8d8a0"'),
    ],
)
def test_the_message_says_what_to_type(tmp_path, capsys, typed, advice):
    (tmp_path / "pack.toml").write_bytes(typed.encode())
    assert main(["pack", "check", str(tmp_path)]) == 1
    assert advice in capsys.readouterr().err
