"""What an import made, and what it left out."""

from msgspec import Struct


class Omission(Struct):
    what: str  # a plural, such as "bridges"
    count: int
    why: str


class Summary(Struct):
    made: dict[str, int] = {}
    left_out: list[Omission] = []
    notes: list[str] = []

    def count(self, what: str, count: int) -> None:
        self.made[what] = self.made.get(what, 0) + int(count)

    def leave_out(self, what: str, count: int, why: str) -> None:
        for omission in self.left_out:
            if (omission.what, omission.why) == (what, why):
                omission.count += int(count)
                return
        if count:
            self.left_out.append(Omission(what, int(count), why))

    def made_lines(self) -> list[str]:
        return [f"{what.replace('_', ' ')}: {n:,}" for what, n in self.made.items() if n]

    def left_out_lines(self) -> list[str]:
        return [f"{each.what}: {each.count:,} ({each.why})" for each in self.left_out]
