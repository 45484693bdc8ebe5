"""Updates and compiles the catalogues, and lists what is still to be marked or translated."""

from tests.translation import catalogues
from tests.translation.unmarked import unmarked

for fault in unmarked(catalogues.sources()):
    print(fault)
for code in catalogues.TRANSLATED:
    catalogues.write(code, catalogues.read(code))
    for text in catalogues.untranslated(catalogues.read(code)):
        print(f"{code}: to translate: {text!r}")
