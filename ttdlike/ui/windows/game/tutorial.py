"""Leads a new player to a first running trolleybus. The game's state decides the current step."""

from ttdlike.language import tr, translatable
from ttdlike.queries.lines.health import problem_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.world.lookup import lines_of

_WIDTH = 290
_STEPS = (
    translatable(
        "Drag with the right button to look round the town, and turn the wheel to zoom. "
        "When you have found a long street, press {new_line} for a new line."
    ),
    translatable(
        "Click straight road near one end of the street, then every six tiles or so to "
        "the other end. Each click builds a stop. Then press Enter to build it all, with "
        "a depot and wire."
    ),
    translatable(
        "Trolleybuses come from a depot. Press Build a depot in the line's window, and "
        "click beside the street."
    ),
    translatable(
        "They need wire all the way, and in most games a substation to feed it. The "
        "line's highlighted button builds what is missing."
    ),
    translatable(
        "Your first trolleybus is on its way. Click it to watch its poles; {fast} hurries "
        "time on. Then press {reasons} to see why people still do not ride, and where "
        "the next line is wanted. {help} lists every key."
    ),
)


class TutorialWindow(Window):
    home = (0.0, 0.62)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines_before = len(session.world.lines)
        self._keys = {
            name: session.key_of(name) for name in ("new_line", "fast", "reasons", "help")
        }

    def content(self) -> Widget:
        step = self._step()
        self.title = tr("Tutorial: {step} of {steps}", step=step + 1, steps=len(_STEPS))
        last = step == len(_STEPS) - 1
        end = Button(
            tr("Done") if last else tr("Skip"), name="end_tutorial", compact=True, action=self.close
        )
        end.colour = theme.PRIMARY if last else theme.BUTTON
        lesson = Label(tr(_STEPS[step], **self._keys), wrap=_WIDTH, name="lesson")
        return Column([lesson, end], width=_WIDTH)

    def close(self) -> None:
        super().close()
        self._session.host.settings.tutorial = False

    def _step(self) -> int:
        session = self._session
        made = [n for n in lines_of(session.world, session.company) if n >= self._lines_before]
        if not made:
            return int(bool(session.desktop.find(NewLineWindow)))
        problem = problem_of(session.world, made[0])
        return 4 if not problem else 2 if problem.needs_depot else 3
