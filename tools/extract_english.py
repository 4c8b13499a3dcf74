"""List the words that several apps show to their users.

python tools/extract_english.py FOLDER_OF_APPS > intention/wording/english.txt
"""

import re
import sys
from collections import Counter
from pathlib import Path

APPS = 3
SHORT_WORD_APPS = 12  # a short string of letters is more often an abbreviation


def shown_words(app: Path) -> set[str]:
    sources = (path.read_text("utf-8", "replace") for path in app.rglob("values/strings*.xml"))
    texts = (text for source in sources for text in re.findall(r">([^<]+ [^<]+)</string>", source))
    words = (word.strip(".,:;!?") for text in texts for word in text.lower().split())
    return {word for word in words if word.isascii() and word.isalpha()}


def main(folder: Path) -> None:
    counts = Counter(word for app in sorted(folder.iterdir()) for word in shown_words(app))
    for word, count in sorted(counts.items()):
        if len(word) > 1 and count >= (APPS if len(word) > 3 else SHORT_WORD_APPS):
            print(word)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
