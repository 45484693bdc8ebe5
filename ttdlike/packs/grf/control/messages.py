"""Actions B and E, by which a file reports an error, or switches itself or other files off."""

from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.binary.texts import plain_text, preference
from ttdlike.packs.grf.control.context import Context, Stage
from ttdlike.packs.grf.pack import Pack

_EVEN_IN_INIT = 0x80
_FATAL = 3
_OWN_TEXT = 0xFF
_STOCK_TEXTS = {
    0: "it needs a newer game",
    1: "it is for another edition of the game",
    2: "it needs a setting",
    3: "a parameter is wrong",
    4: "it must be loaded before another pack",
    5: "it must be loaded after another pack",
    6: "it needs a newer OpenTTD than 13.0",
}


def complain(context: Context, pack: Pack, body: Cursor) -> None:
    severity, language, number = body.take(3)
    if not preference(language, pack.identity.version):
        return
    if context.stage is Stage.INIT and not severity & _EVEN_IN_INIT:
        return
    texts = body.take(body.remaining).split(b"\0")
    text = plain_text(texts.pop(0)) if number == _OWN_TEXT else _STOCK_TEXTS.get(number, "")
    if texts and (detail := plain_text(texts[0])):
        text += f" ({detail})"
    text = " ".join(text.split()) or "it reports an error"
    if severity & ~_EVEN_IN_INIT == _FATAL:
        pack.disable(text)
    else:
        pack.warn(text)


def disable_others(context: Context, pack: Pack, body: Cursor) -> None:
    for _ in range(body.byte()):
        other = context.find(body.dword())
        if other and other is not pack:
            other.disable(f"{pack.title} cannot be used with it")
