"""The main toolbar. Every button has a word under it, but for the signs that everyone knows."""

from ttdlike.language import tr_as
from ttdlike.ui.controls import on_toolbar
from ttdlike.ui.keys import tooltip_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.icon_button import IconButton
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session

_SMALL_ICON = 20


class Toolbar(Window):
    home = (0.5, 0.0)
    bar = True

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session = self._session
        controls = {control.name: control for control in on_toolbar(session)}

        def button(name: str, caption: str = "") -> IconButton:
            return IconButton(
                icon=session.icons.get("icon", name),
                caption=caption,
                side=IconButton.side if caption else _SMALL_ICON,
                name=name,
                active=controls[name].active,
                tooltip=tooltip_for(session.host.settings, controls[name]),
                action=controls[name].action,
                grow=not caption,
            )

        def small(*names: str) -> Row:
            return Row([button(name) for name in names], gap=1, grow=True)

        def stack(*rows: Widget) -> Column:
            return Column([*rows], gap=1)

        # Translators: the toolbar has room for about eight letters under each icon.
        show = Label(tr_as("toolbar", "Show"), theme.TEXT, theme.CAPTION, centred=True)
        groups: list[list[Widget]] = [
            [
                button("menu", tr_as("toolbar", "Menu")),
                button("save", tr_as("toolbar", "Save")),
                stack(small("pause", "fast"), small("undo", "redo")),
            ],
            [
                button("road", tr_as("toolbar", "Build")),
                button("new_line", tr_as("toolbar", "New line")),
                button("lines", tr_as("toolbar", "Lines")),
                button("diagram", tr_as("toolbar", "Diagram")),
            ],
            [
                button("reasons", tr_as("toolbar", "Why not?")),
                button("journey", tr_as("toolbar", "Journey")),
                button("charts", tr_as("toolbar", "Travel")),
            ],
            [
                button("finances", tr_as("toolbar", "Finances")),
                button("council", tr_as("toolbar", "Council")),
                button("towns", tr_as("toolbar", "Towns")),
                button("district", tr_as("toolbar", "Districts")),
                button("news", tr_as("toolbar", "News")),
            ],
            [
                button("map", tr_as("toolbar", "Map")),
                button("views", tr_as("toolbar", "Views")),
                stack(small("inspect", "routes", "see_through", "owners"), show),
                stack(small("zoom_in"), small("zoom_out")),
            ],
            [button("help", tr_as("toolbar", "Help"))],
        ]
        return Row([Row(group, gap=1) for group in groups], gap=8)
