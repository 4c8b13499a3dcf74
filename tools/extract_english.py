"""List the words that several apps show to their users, and mark the nouns with a "*".

python tools/extract_english.py FOLDER_OF_APPS > intention/wording/english.txt
"""

import re
import sys
from collections import Counter
from pathlib import Path

APPS = 3
SHORT_WORD_APPS = 12  # a short string of letters is more often an abbreviation
NOUN_APPS = 2
# The last word of a short phrase that starts with a determiner.
NOUN = re.compile(
    r"\b(?:the|an?|this|your|no|all|new) (?:[a-z]+ )??([a-z]{3,})"
    r"(?=$|[.?!]| (?:is|was|has|will|of|from|in|for)\b)"
)
NO_NOUN = re.compile(
    r"([^e]ed|ly|[ai]ble|ful)$|^(again|are|can|exists|first|has|here|more|not|now|you)$"
)


def shown_texts(app: Path) -> list[str]:
    sources = (path.read_text("utf-8", "replace") for path in app.rglob("values/strings*.xml"))
    return [it.lower() for text in sources for it in re.findall(r">([^<]+ [^<]+)</string>", text)]


def main(folder: Path) -> None:
    words: Counter[str] = Counter()
    nouns: Counter[str] = Counter()
    for texts in map(shown_texts, sorted(folder.iterdir())):
        found = {word.strip(".,:;!?") for text in texts for word in text.split()}
        words.update(word for word in found if word.isascii() and word.isalpha())
        nouns.update({noun for text in texts for noun in NOUN.findall(text)})
    for word, count in sorted(words.items()):
        if len(word) > 1 and count >= (APPS if len(word) > 3 else SHORT_WORD_APPS):
            is_noun = nouns[word] >= max(NOUN_APPS, count / 15)
            is_noun = is_noun and not NO_NOUN.search(word)
            print(word + "*" * is_noun)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
