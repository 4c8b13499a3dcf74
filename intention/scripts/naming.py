"""What the names in a suite tell: secrets, platforms, and whether they say anything at all."""

import re
from functools import lru_cache
from typing import TypeVar

from atg.words import words_in

T = TypeVar("T")

_SECRET = re.compile(
    r"passw(or)?d|pass ?(code|phrase)|secret|token|mnemonic|contrase|passwort"
    r"|пароль|密码|密碼|パスワード|비밀번호|mot de passe|kennwort|wachtwoord|hasło|şifre|mật khẩu"
    r"|\b(pass|pwd|pw|psw|pswd|pin|pincode|otp|totp|cvv|cvc|ssn|apikey|senha|sandi|parol|sifre)\b"
    r"|\b(seed|recovery) phrase|\b(security|verification|auth|access) code|\bcard (number|no)\b"
    r"|\b(api|access|private|licen[cs]e|auth|ssh|encryption|master|recovery|product|app) key\b"
)
_PLAIN_TEXT = """
    a accessibility an and android arg args automator b by c call class contains content current d
    data desc description dynamic e el ele elem element elements elm els expected expression f find
    first for format found get i id input item key keys l list loc locator locators m me mobile new
    obj object of param params parent path pattern query res resource result ret root s sel selector
    self send str strategy string substring t target template text the this to tpl translation tuple
    txt type ui v val value values view w wait we web with x xpath
"""
_PLAIN_WORDS = frozenset(_PLAIN_TEXT.split())
_PUBLIC_WORDS = frozenset({"email", "mail", "username", "name", "phone", "title", "hint"})
_OTHER_PLATFORMS = frozenset({"ios", "iphone", "ipad", "xcuitest", "mw"})
_PLATFORM_WORDS = frozenset({"is", "on", "platform", "driver", "device", "os", "running", "for"})


@lru_cache(maxsize=8192)
def is_secret(name: str) -> bool:
    return any(map(_SECRET.search, (" ".join(words_in(name)), name.lower()))) and not is_public(
        name
    )


def is_public(name: str) -> bool:
    """Whether the name ends in something that is no secret, as `forgot_password_email` does."""
    return not _PUBLIC_WORDS.isdisjoint(words_in(name)[-1:])


@lru_cache(maxsize=8192)
def is_telling(name: str) -> bool:
    """False for names such as `el1` and `locator`, which would fit any value."""
    return not _PLAIN_WORDS.issuperset(words_in(name)) and key_of(name) != "classname"


class _Secrecy(dict[str, bool | None]):
    """Whether each name is a secret's, or None if it tells nothing. Every read of a name asks."""

    def __missing__(self, name: str) -> bool | None:
        return self.setdefault(name, is_secret(name) if is_telling(name) else None)


SECRECY = _Secrecy()


@lru_cache(maxsize=8192)
def means_android(name: str) -> bool | None:
    """True for `Android` or `is_android`, False for `iOS` or `IOSDriver`, otherwise None."""
    rest = "".join(
        w
        for w in words_in(re.sub("(?i)ios(?![a-z])|iOS|IOS", "Ios", name))
        if w not in _PLATFORM_WORDS
    )
    if rest in {"android", "uiautomator"}:
        return True
    return False if rest in _OTHER_PLATFORMS or rest == "mobileweb" else None


def is_about_platform(text: str) -> bool:
    """For a reason or for code. "Needs an Android emulator" and RUN_ANDROID_TESTS are not."""
    other = r"(?i:(?<![a-z])ios|iphone|ipad|platform(?!_?version))|IOS|Ios"
    return bool(re.search(rf"{other}|(?i:\bnot\b[\w ]* android|'(is_?)?android')", text))


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """One spelling for `sendKeys` and `send_keys`."""
    return name.replace("_", "").lower()


def by_key(groups: dict[T, str]) -> dict[str, T]:
    """From meanings, each with the names that have it, to the meaning of each name."""
    return {key_of(name): meaning for meaning, names in groups.items() for name in names.split()}


@lru_cache(maxsize=8192)
def is_page(name: str) -> bool:
    return not {"page", "screen", "view", "steps", "po", "activity"}.isdisjoint(words_in(name)[-2:])
