"""Identifiers and labels become words, and words become phrases."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from atg.model import HOLE
from atg.words import split_words

from . import lexicon

Words = tuple[str, ...]

QUOTE_WORDS, QUOTE_CHARACTERS = 7, 52
_GLUED = ("btn", "txt", "img", "lbl")  # as in "nextbtn"
_PLAIN_PUNCTUATION = str.maketrans('\u2018\u2019\u201c\u201d\u2013\u2014"', "''''--'")


def split(name: str | None) -> Words:
    """The lower-case words of an identifier or a label."""
    found = split_words(name or "")
    return tuple(part for word in found for part in lexicon.ABBREVIATIONS.get(word, word).split())


def without(words: Iterable[str], noise: Iterable[str]) -> Words:
    dropped = frozenset(noise)
    return tuple(word for word in words if word not in dropped)


@cache
def _english(word: str) -> Words:
    """A word, the words that it runs together, or nothing for a short scrap of an identifier."""
    if (
        word in lexicon.ENGLISH
        or word in lexicon.VERBS
        or word in lexicon.NOUNS
        or not word.isascii()
    ):
        return (word,)
    for at in range(len(word) - 3, 2, -1):
        if word[:at] in lexicon.ENGLISH:
            rest = _english(word[at:])
            if rest and lexicon.ENGLISH.issuperset(rest) and len(word) > 6:
                return (word[:at], *rest)
    for noise in _GLUED:
        if (start := word.removesuffix(noise)) != word and start in lexicon.ENGLISH:
            return (start,)
    return (word,) if len(word) > 2 else ()


def is_english(words: Words) -> bool:
    return all(word in lexicon.ENGLISH or singular(word) in lexicon.ENGLISH for word in words)


def is_thing(words: Words) -> bool:
    """Whether the words can follow "the": English, with a noun last and no small word first."""
    if not words or words[0] in lexicon.SMALL_WORDS:
        return False
    return singular(words[-1]) in lexicon.NOUNS and is_english(words[:-1])


def plain(name: str | None, noise: Iterable[str]) -> Words:
    """An identifier as English words, without the noise."""
    words = without(split(name), noise)
    return without((part for word in words for part in _english(word)), noise)


def meaningful(name: str | None) -> Words:
    """An identifier's words, less those that only say what kind of widget it is."""
    kept = plain(name, lexicon.WIDGET_NOISE)
    if kept[:1] == ("edit",) and "text" not in kept:
        return ("edit", *meaningful(" ".join(kept[1:])))
    strong = tuple(dict.fromkeys(without(kept, lexicon.WEAK_NOISE)))
    # After other words, "menu" or "image" is what the name is about: "expand_menu".
    is_head = (
        bool(strong) and kept[-1] in lexicon.HEAD_NOUNS and strong[-1] not in lexicon.GOAL_VERBS
    )
    return (*strong, kept[-1]) if is_head else strong


def stem(word: str) -> str:
    """Enough of a word to tell that "deletes", "deleted" and "deleting" are one."""
    return re.sub(r"(?<=\w{3})(ing|ion|ed|es|e|s)$", "", word)


def stems(words: Iterable[str]) -> set[str]:
    return {stem(word) for word in words if word not in lexicon.SMALL_WORDS}


def tidy(text: str | None) -> str | None:
    """A label on one line, without the marks that end it. None if it has no letter or digit."""
    line = " ".join((text or "").replace(HOLE, " ... ").replace("\u2026", "...").split())
    line = line.translate(_PLAIN_PUNCTUATION).strip(" .:*")
    return line if any(character.isalnum() for character in line) else None


def quote(text: str) -> str:
    """Text in quotes, cut where it would swamp the sentence."""
    words = re.sub(f"{HOLE}+", "...", text).translate(_PLAIN_PUNCTUATION).split()
    whole, start = " ".join(words), " ".join(words[:QUOTE_WORDS])[:QUOTE_CHARACTERS]
    return f'"{whole}"' if start == whole else f'"{start.rstrip(" .,")}..."'


def in_running_case(label: str) -> str:
    """A label as it would stand inside a sentence: "Sort By Name" and "SORT BY NAME" alike."""
    words = label.split()
    long_words = [word for word in words if word.lower() not in lexicon.SMALL_WORDS]
    is_title = all(not word[0].islower() for word in long_words)
    return " ".join(
        word.lower() if label.isupper() or (word.istitle() and (is_title or not at)) else word
        for at, word in enumerate(words)
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def singular(word: str) -> str:
    if not is_plural(word):
        return word
    if word.rpartition(" ")[2][:-1] in lexicon.ENGLISH:  # "movies", "caches"
        return word[:-1]
    return re.sub(r"(?<=[cs]h|ss)es$|(?<=x)es$|s$", "", re.sub(r"ies$", "y", word))


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def ordinal(position: int) -> str:
    if position < 0:
        return "last"
    if position < len(lexicon.ORDINALS):
        return lexicon.ORDINALS[position]
    number = position + 1
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def gerund(phrase: str) -> str:
    """ "delete the note" becomes "deleting the note"."""
    verb, _, rest = phrase.partition(" ")
    if re.fullmatch(r"(un|re)?[^aeiou]+[aeiou][bdgmnprt]|submit|forget|quit|transfer", verb):
        verb += verb[-1]
    elif verb.endswith("e") and not verb.endswith("ee"):
        verb = verb[:-1]
    return f"{verb}ing {rest}".strip()


def noun_phrase(words: Sequence[str], *, is_new: bool = False) -> str:
    """Words with the article that they need, if any."""
    text = " ".join(words)
    if not words or words[0] in lexicon.SMALL_WORDS or not words[0][0].isalpha():
        return text
    if len(words) == 1 and text.endswith(("ing", "ed")) and text not in lexicon.NOUNS:
        return text  # "continue shopping", "keep sorted"
    if not is_new or words[0] in (*lexicon.ORDINALS, "last"):
        return f"the {text}"
    head = next((b for a, b in zip(words[1:], words, strict=False) if a in lexicon.SMALL_WORDS), "")
    if is_plural(head or words[-1]):
        return text
    return f"an {text}" if re.match(r"[aeio]|u(?![sn][eia])", text) else f"a {text}"


def command(words: Sequence[str]) -> str:
    """A verb and what follows it as an imperative: "add note" becomes "add a note"."""
    verb, *rest = words
    return f"{verb} {noun_phrase(rest, is_new=verb in lexicon.CREATING_VERBS)}".strip()


def as_command(words: Words) -> Words | None:
    """The words, if they read as a verb and its object and not as the name of a place."""
    if not words:
        return None
    first, *rest = words
    if first == "new" and rest:
        return ("add", *words)
    if first == "login" and rest and rest[0] not in lexicon.PREPOSITIONS:
        return None
    first, *rest = (*lexicon.VERB_FOR.get(first, first).split(), *rest)
    if first not in lexicon.VERBS or rest[:1] == ["of"]:  # "type of account"
        return None
    has_particle = bool(rest) and rest[0] in lexicon.SMALL_WORDS
    if first in ("log", "sign") and not has_particle:
        return None
    if first in lexicon.NOUN_VERBS and rest and not has_particle:
        return None if rest[-1] in lexicon.PLACE_NOUNS else (first, *rest)
    return (first, *rest)


def command_in(words: Words) -> Words | None:
    """The command in an identifier, whose verb may come late: "note_delete", "dialog_keep_both"."""
    if whole := as_command(words):
        return whole
    for at in range(1, len(words)):
        if found := as_command(words[at:]):
            if len(found) > 1 and found[0] in lexicon.NOUN_VERBS - {"log", "sign"}:
                continue
            if len(found) == 1 and found[0] in lexicon.NOUN_VERBS and at == 1:
                return None  # "voice search" is a noun
            return found if len(found) > 1 else (*found, *words[:at][-2:])
    return None
