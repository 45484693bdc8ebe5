"""Writes small GTFS timetables, with their stops in the tiles of a sketch."""

import zipfile

from tests.cities.sketch import FRAME

_WEEK = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date"


def clock(second):
    return f"{second // 3600}:{second // 60 % 60:02}:{second % 60:02}"


class Feed:
    """Each table is a list of lines. The service `week` runs on the weekdays of January 2024."""

    def __init__(self):
        self.tables = {
            "stops": ["stop_id,stop_name,stop_lat,stop_lon"],
            "routes": ["route_id,route_short_name,route_long_name,route_type,route_color"],
            "trips": ["route_id,service_id,trip_id,shape_id"],
            "stop_times": ["trip_id,arrival_time,departure_time,stop_id,stop_sequence"],
            "calendar": [_WEEK, "week,1,1,1,1,1,0,0,20240101,20240131"],
            "shapes": ["shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence"],
        }

    def route(self, number, stops, sort=3, hours=range(6, 23), every=30, **more):
        """`stops` are tiles by name. It runs out and back, every so many minutes."""
        name, colour = more.get("name", ""), more.get("colour", "")
        self.tables["routes"].append(f"{number},{number},{name},{sort},{colour}")
        for way, step in (("out", 1), ("back", -1)):
            key = f"{number}{way}"
            calls = list(stops.items())[::step]
            for stop, (x, y) in calls:
                self.tables["stops"].append(f"{key}{stop},{stop},{_degrees(x, y + 0.3 * step)}")
            for order, point in enumerate(more.get("shape", [])[::step]):
                self.tables["shapes"].append(f"{key},{_degrees(*point)},{order}")
            for start in (3600 * hour + 60 * m for hour in hours for m in range(0, 60, every)):
                service, shape = more.get("service", "week"), key * ("shape" in more)
                self.tables["trips"].append(f"{number},{service},{key}{start},{shape}")
                for order, (stop, _) in enumerate(calls):
                    time = clock(start + 60 * order)
                    self.tables["stop_times"].append(
                        f"{key}{start},{time},{time},{key}{stop},{5 * order}"
                    )
        return self

    def write(self, path, folder="", encoding="utf-8", newline="\n"):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, lines in self.tables.items():
                text = "".join(line + newline for line in lines)
                archive.writestr(f"{folder}{name}.txt", text.encode(encoding))
        return path


def _degrees(x, y):
    return "{:.7f},{:.7f}".format(*FRAME.to_degrees(x + 0.5, y + 0.5))
