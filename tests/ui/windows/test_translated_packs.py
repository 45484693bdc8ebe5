from tests.packs.native.authoring import write_pack
from tests.translation.test_packs import NATIVE
from ttdlike.app.choosing_language import change_language
from ttdlike.language import tr


def test_a_packs_names_follow_a_change_of_language(player, tmp_path):
    player.app.use_packs(player.session.library.adding([write_pack(tmp_path / "mine", NATIVE)]))
    before, shown = player.world.digest(), []
    for code in ("uk", "en"):
        change_language(player.session, code)
        shown.append(tr(player.world.models[-1].name))
        assert player.world.digest() == before
    assert shown == ["Нічна сова", "Night owl"]
