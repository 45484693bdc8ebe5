from ttdlike.ui.kit.widgets import Column, Label
from ttdlike.ui.kit.window import Window


class Numbers(Window):
    count = 50

    def content(self):
        return Column(self.page([Label(str(n)) for n in range(self.count)], 10), width=200)


def test_a_long_list_scrolls_by_the_wheel_the_thumb_and_the_track(player):
    player.session.desktop.open(window := Numbers())
    bar = player.widget("scrollbar")
    player.move(bar.rect.center)
    player.scroll(-3)
    assert player.texts(Numbers) == [str(n) for n in range(3, 13)]
    x, y = player.widget("scrollbar").thumb.center
    player.drag_points((x, y), (x + 300, y + 400))
    assert player.texts(Numbers)[-1] == "49" and not window.dragged_to
    player.click("scrollbar")
    assert player.texts(Numbers)[0] == "20"
    player.move(bar.rect.midtop)
    assert player.texts(Numbers)[0] == "20"


def test_a_short_list_has_no_scrollbar(player):
    player.session.desktop.open(window := Numbers())
    window.count = 10
    assert player.widget("scrollbar") is None and len(player.texts(Numbers)) == 10
