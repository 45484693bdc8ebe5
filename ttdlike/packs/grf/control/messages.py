"""Actions B and E, by which a file reports an error, or switches itself or other files off."""

from ttdlike.language import spoken, tr, translatable
from ttdlike.packs.grf.binary.actions import Action, open_action
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.texts import plain_text, preference
from ttdlike.packs.grf.control.context import Context, Stage
from ttdlike.packs.grf.pack import Pack

_EVEN_IN_INIT = 0x80
_FATAL = 3
_MOST_LANGUAGES = 0x80
_OWN_TEXT = 0xFF
_STOCK_TEXTS = {
    0: translatable("it needs a newer game"),
    1: translatable("it is for another edition of the game"),
    2: translatable("it needs a setting"),
    3: translatable("a parameter is wrong"),
    4: translatable("it must be loaded before another pack"),
    5: translatable("it must be loaded after another pack"),
    6: translatable("it needs a newer OpenTTD than 13.0"),
}


def complain(context: Context, pack: Pack, index: int, body: Cursor) -> None:
    """Only a message in English takes effect, so that a pack loads alike in every language."""
    severity, language, number = body.take(3)
    if not preference(language, pack.identity.version):
        return
    if context.stage is Stage.INIT and not severity & _EVEN_IN_INIT:
        return
    texts = (_translation(pack, index, severity, number) or body.take(body.remaining)).split(b"\0")
    text = plain_text(texts.pop(0)) if number == _OWN_TEXT else tr(_STOCK_TEXTS.get(number, ""))
    if texts and (detail := plain_text(texts[0])):
        text += f" ({detail})"
    text = " ".join(text.split()) or tr("it reports an error")
    if severity & ~_EVEN_IN_INIT == _FATAL:
        pack.disable(text)
    else:
        pack.warn(text)


def _translation(pack: Pack, index: int, severity: int, number: int) -> bytes:
    """A message's texts in the player's language. Its versions stand next to one another."""
    version = pack.identity.version
    for step in (-1, 1):
        found = b""
        for at in range(index + step, index + step * _MOST_LANGUAGES, step):
            if not 0 <= at < len(pack.file.records) or pack.file.records[at].is_picture:
                break
            body = open_action(pack.file, at)
            if body.remaining < 4:
                break
            action, its_severity, language, its_number = body.take(4)
            if (action, its_severity, its_number) != (Action.MESSAGE, severity, number):
                break
            if preference(language, version):
                # Translations usually lead, so those between two messages are the second's.
                found = found if step < 0 else b""
                break
            if preference(language, version, spoken()):
                found = body.take(body.remaining)
        if found:
            return found
    return b""


def disable_others(context: Context, pack: Pack, body: Cursor) -> None:
    for _ in range(body.byte()):
        other = context.find(body.dword())
        if other and other is not pack:
            other.disable(tr("{pack} cannot be used with it", pack=pack.title))
