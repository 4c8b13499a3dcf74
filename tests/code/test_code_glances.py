"""The guesses that save parsing a file must not leave out what it declares."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from atg.link.code import glance

HEADS = [
    *("void", "public static List<Note>", "int[]", "@Override protected <T> T", "class A { int"),
    *("fun", "private suspend fun <T : () -> Unit>", "fun <T>", "override fun\t"),
]
RECEIVERS = ["", "Context.", "Map<K, V?>."]
LINES = st.builds(
    "{}{} {}{}{}(a, b) {{\n c.d(e); }}".format,
    st.sampled_from(["", "\t", "    "]),
    st.sampled_from(HEADS),
    st.sampled_from(RECEIVERS),
    st.text("abZ_é", min_size=1, max_size=4),
    st.sampled_from(["", " "]),
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(LINES, max_size=4), st.sampled_from(["\n", "\r\n"]))
def test_every_method_with_a_head_is_among_the_names(lines, ending):
    content = ending.join(["void first() {}", *lines]).encode()
    words = re.finditer(rb"[\w\x80-\xff]+", content)
    declared = {it[0] for it in words if glance.method_head(content, *it.span())}
    assert {b"first"} <= declared <= glance.method_names(content)
    assert b"d" not in glance.method_names(content)
