"""Comments go into any file without harming it, and come out again."""

import ast
import codecs
import subprocess
import sys
import textwrap

import javalang
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intention.comments.edits import Note, plan
from intention.comments.outline import LANGUAGES, UnsafeEditError

PYTHON, JAVA = LANGUAGES[".py"], LANGUAGES[".java"]


def annotate(source, notes, language=PYTHON):
    """Also checks what holds for every file: a second run is idle, and removal restores it."""
    new = plan(source, language, [Note(*note) for note in notes.items()])
    moved = [n for n, line in enumerate(new.splitlines(), 1) if b" atg-intent: " not in line]
    if b" atg-intent: " not in source:
        again = [Note(moved[line - 1], text) for line, text in notes.items()]
        assert plan(new, language, again) == new
        assert plan(new, language, []) == source
    return new


def block(text):
    return textwrap.dedent(text).lstrip("\n").encode()


@pytest.mark.parametrize(
    ("source", "line", "expected"),
    [
        (b"\xef\xbb\xbfa()\n", 1, b"\xef\xbb\xbf# atg-intent: Go.\na()\n"),
        (b"a()\r\nb()\r\n", 2, b"a()\r\n# atg-intent: Go.\r\nb()\r\n"),
        (b"a()\rb()\r", 2, b"a()\r# atg-intent: Go.\rb()\r"),
        (b"a()\nb()\r\nc()\n", 2, b"a()\n# atg-intent: Go.\r\nb()\r\nc()\n"),
        (b"a()\r\nb()", 2, b"a()\r\n# atg-intent: Go.\r\nb()"),
        (b"a()", 1, b"# atg-intent: Go.\na()"),
        (b"if a:\n\tb()\n", 2, b"if a:\n\t# atg-intent: Go.\n\tb()\n"),
        (b"a = '\f\xe2\x80\xa8'\nb()\n", 2, b"a = '\f\xe2\x80\xa8'\n# atg-intent: Go.\nb()\n"),
        (b"a()\n\fb()\n", 2, b"a()\n# atg-intent: Go.\n\fb()\n"),
        (b"a(); b()\n", 1, b"# atg-intent: Go.\na(); b()\n"),
        (b"a(\n); b()\n", 2, b"# atg-intent: Go.\na(\n); b()\n"),
        (b"a = 1; \\\n  b()\n", 2, b"# atg-intent: Go.\na = 1; \\\n  b()\n"),
        (b"a = '''\n'''; b()\n", 2, b"# atg-intent: Go.\na = '''\n'''; b()\n"),
        (b"if (a and\n    b): c()\n", 2, b"# atg-intent: Go.\nif (a and\n    b): c()\n"),
        (b"a(\n  lambda: b()\n)\n", 2, b"# atg-intent: Go.\na(\n  lambda: b()\n)\n"),
        (b"if a:\n  b\nelif c():\n  d\n", 3, b"if a:\n  b\n# atg-intent: Go.\nelif c():\n  d\n"),
        (b"if a: b\nelse: c()\n", 2, b"if a: b\n# atg-intent: Go.\nelse: c()\n"),
        (b"@a(\n)\n@b\ndef c(): d\n", 1, b"# atg-intent: Go.\n@a(\n)\n@b\ndef c(): d\n"),
        (b"# mine\na()\n", 2, b"# mine\n# atg-intent: Go.\na()\n"),
        (
            b"# pylint: disable-next=x\na()\n",
            2,
            b"# atg-intent: Go.\n# pylint: disable-next=x\na()\n",
        ),
        (
            b"#!/bin/python\n# coding: latin-1\na()\n",
            1,
            b"#!/bin/python\n# coding: latin-1\n# atg-intent: Go.\na()\n",
        ),
    ],
)
def test_python_comment_takes_the_form_of_its_place(source, line, expected):
    assert annotate(source, {line: "Go"}) == expected


def test_declared_encoding_is_kept_when_a_label_does_not_fit_it():
    source = "# coding: cp1251\nname = 'Щи'\n".encode("cp1251")
    new = annotate(source, {2: "Open Щи 設定"})
    assert "# atg-intent: Open Щи ??.\n" in new.decode("cp1251")
    assert ast.dump(ast.parse(new)) == ast.dump(ast.parse(source))


@pytest.mark.parametrize("head", [b"", b"#!/bin/python\n"])
def test_label_on_the_first_lines_declares_no_encoding(head):
    new = annotate(head + b"a()\n", {1: 'Choose "encoding: High"'})
    assert new == head + b'# atg-intent: Choose "encoding : High".\na()\n'


def test_lookalikes_in_strings_and_after_code_are_not_ours():
    source = b'a = """\n# atg-intent: Data.\n"""\nb()  # atg-intent: Mine.\n'
    assert plan(source, PYTHON, []) == source
    java = b'class A { String a = """\n// atg-intent: Data.\n""";\n/*\n// atg-intent: Old.\n*/ }\n'
    assert plan(java, JAVA, []) == java


def test_stale_comments_are_replaced_or_dropped():
    source = (
        b"# atg-intent: Old\n# atg-intent: one.\na()\n# atg-intent: Gone.\nb(\n# atg-intent: x\n)"
    )
    assert annotate(source, {3: "New"}) == b"# atg-intent: New.\na()\nb(\n)"


def test_kept_sentence_stands_in_and_survives_removal():
    source = b"# atg-intent: Ours.\n# atg-intent-keep: Mine.\n# a remark\na()\n"
    expected = b"# atg-intent-keep: Mine.\n# a remark\na()\n"
    assert annotate(source, {4: "Ours"}) == plan(source, PYTHON, []) == expected


def test_long_sentence_is_wrapped_in_ascii_punctuation():
    new = annotate(b"a()\n", {1: "Open \u201cMore\u2026\u201d \u2013 " + "word " * 30})
    lines = new.decode("ascii").splitlines()[:-1]
    assert lines[0].startswith('# atg-intent: Open "More..." - word')
    assert len(lines) == 3
    assert all(line.startswith("# atg-intent: ") and len(line) <= 88 for line in lines)


@pytest.mark.parametrize(
    ("source", "language"),
    [
        (b"def a(:\n", PYTHON),
        (b"a = '\xff'\n", PYTHON),
        (b"a\0\n", PYTHON),
        (b"(" * 500 + b")" * 500, PYTHON),
        (b"class A { void b( }\n", JAVA),
        ("class A {}\n".encode("utf-16"), JAVA),
    ],
)
def test_file_that_does_not_parse_is_refused(source, language):
    with pytest.raises(UnsafeEditError):
        plan(source, language, [Note(1, "Go")])


def test_removal_that_would_wake_a_coding_line_is_refused():
    with pytest.raises(UnsafeEditError, match="would change the code"):
        plan(b"# atg-intent: A.\n# atg-intent: B.\n# coding: cp1251\na()\n", PYTHON, [])


def test_java_comments_stay_out_of_javadoc_block_comments_and_text_blocks():
    source = block('''
        class A {
            /** Doc. */
            @Test
            void a() {
                /* one
                   two */ b();
                c("""
                    text"""); d();
                run(() -> {
                    e();
                });
            }
        }
    ''')
    assert annotate(source, {3: "Test", 6: "B", 8: "D", 10: "E"}, JAVA) == block('''
        class A {
            /** Doc. */
            // atg-intent: Test.
            @Test
            void a() {
                // atg-intent: B.
                /* one
                   two */ b();
                // atg-intent: D.
                c("""
                    text"""); d();
                run(() -> {
                    // atg-intent: E.
                    e();
                });
            }
        }
    ''')


def test_java_label_stays_comment_text():
    new = annotate(b"class A {\r\n\tint a;\r\n}", {2: "a\nb */ \\u000a C:\\users"}, JAVA)
    assert new == b"class A {\r\n\t// atg-intent: a b * / \\ u000a C:\\ users.\r\n\tint a;\r\n}"


def test_java_file_in_an_unknown_encoding_gets_ascii():
    new = annotate(b'class A {\n String a = "\xe9";\n}\n', {2: "Open Café"}, JAVA)
    assert b" // atg-intent: Open Caf?.\n" in new


def test_comment_that_a_formatter_moved_sideways_is_left():
    source = b"class A {\n  // atg-intent: Open the\n  // atg-intent: editor.\n  int a;\n}\n"
    assert annotate(source, {4: "Open the editor"}, JAVA) == source


PYTHON_PARTS = [
    "a()",
    "a(); b()",
    "a(1,\n  2)",
    "a = 1 + \\\n  2",
    "a = '''\n# text\n'''",
    "a = f'''{b}\n'''",
    "if a: b()\nelse: c()",
    "@a\ndef b():\n\t'''Doc.'''\n\tc()",
    "try:\n  a()\n\nexcept B:\n  pass",
    "# remark",
    "# noinspection Something",
    "",
    "\f",
]
JAVA_PARTS = [
    "a();",
    "a(); b();",
    "a(1,\n2);",
    "/* a\n*/ b();",
    "// c",
    "",
    "if (a) {\n} else b();",
]
LABELS = st.one_of(
    st.text(max_size=120),
    st.lists(st.sampled_from(["coding:", "=x", "\\", "u", "*", "/", "\r", " ", "\u2028"])).map(
        "".join
    ),
)
NOTES = st.dictionaries(st.integers(1, 30), LABELS, max_size=5)
PROPERTY = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def within(notes, source):
    return {line: text for line, text in notes.items() if line <= len(source.splitlines())}


@PROPERTY
@given(
    st.lists(st.sampled_from(PYTHON_PARTS), min_size=1),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([b"", codecs.BOM_UTF8]),
    NOTES,
)
def test_any_python_file_means_the_same_with_any_labels(parts, ending, mark, notes):
    source = mark + "\n".join(parts).replace("\n", ending).encode()
    new = annotate(source, within(notes, source))
    assert ast.dump(ast.parse(new)) == ast.dump(ast.parse(source))


@PROPERTY
@given(st.lists(st.sampled_from(JAVA_PARTS)), st.sampled_from(["\n", "\r\n"]), NOTES)
def test_any_java_file_has_the_same_tokens_with_any_labels(parts, ending, notes):
    def tokens(text):
        return [token.value for token in javalang.tokenizer.tokenize(text.decode())]

    source = "\n".join(["class A { void a() {", *parts, "}}"]).replace("\n", ending).encode()
    assert tokens(annotate(source, within(notes, source), JAVA)) == tokens(source)


def test_comments_pass_ruffs_own_rules(tmp_path):
    file = tmp_path / "test_a.py"
    label = "Open \u2018Notes\u2019 \u2014 " + "again " * 20
    file.write_bytes(annotate(b"def a():\n    a()\n", {1: "Back", 2: label}))
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=E,W,ERA,RUF", file]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout
