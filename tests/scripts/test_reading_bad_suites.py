import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from atg.errors import InputError
from intention.scripts import read_scripts

TEST = "def test_a(driver):\n    driver.find_element('id', 'é').click()\n"


def test_a_folder_yields_only_appium_tests(read):
    scripts, problems = read(
        {
            "smoke.py": TEST,
            "test_maths.py": "def test_sum():\n    assert 1 + 1 == 2",
            "test_web.py": "def test_b():\n  webdriver.Chrome().find_element('id', 'a').click()",
            "page.py": "class Page:\n  def __init__(self, d): ...\n"
            "  def test_link(self): self.d.find_element('id', 'a').click()",
            "env/pyvenv.cfg": "",
            "env/lib/test_b.py": TEST,
            "build/test_c.py": TEST,
        }
    )
    assert ([script.file for script in scripts], problems) == (["smoke.py"], [])


def test_a_missing_path_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_scripts([tmp_path / "nowhere"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("test_bad.py", "def test(:"),
        ("BadTest.java", "class BadTest { void"),
        ("bad.feature", "Feature: a\nScenario: b\nGiven c\nnonsense"),
        ("test_deep.py", "x = " + "+".join(["1"] * 50_000)),
        ("DeepTest.java", "class DeepTest { int x = " + "(" * 5000 + "1" + ")" * 5000 + "; }"),
        ("test_huge.py", "#" * 2_000_001),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_file_is_reported_and_the_rest_is_read(read, name, text):
    scripts, problems = read({name: text, "test_a.py": TEST})
    assert [script.name for script in scripts] == ["test_a"]
    assert [problem.file for problem in problems] == [name]


def test_bom_and_crlf_change_nothing(read, tmp_path):
    plain, _ = read({"my tests/test_a.py": TEST})
    (tmp_path / "my tests/test_a.py").write_bytes(TEST.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_scripts([tmp_path]) == (plain, [])


def test_cycles_end(steps):
    files = {
        "a.py": "from b import *\nclass A(B):\n  def go(self, d):\n    d.back()\n    self.go(d)",
        "b.py": "from a import *\nclass B(A): ...",
        "test_a.py": "from a import A, missing\ndef test_a(driver):\n  A().go(driver)\n  missing",
    }
    assert steps(files) == ["back"]


def test_runaway_work_stops_at_the_limit(read, spell):
    helpers = "".join(f"def f{n}():\n    f{n + 1}(); f{n + 1}()\n" for n in range(30))
    (script,), (problem,) = read({"test_a.py": f"{helpers}{TEST}    f0()"})
    assert spell(script.operations) == ["tap é"]
    assert "100,000" in problem.message


def test_the_suite_is_never_run(read, tmp_path):
    scripts, _ = read({"test_a.py": f"open('ran', 'w').close()\n{TEST}"})
    assert len(scripts) == 1
    assert not (tmp_path / "ran").exists()


ATOMS = ["driver", "x", "0", "-1", "2.5", "'a'", "''", "None", "True", "[]", "{}", "Page", "(x, x)"]
ATOMS += ["driver.find_element('id', 'a')", "driver.find_elements('id', 'b')", "(lambda *a: x)"]
NAMES = "click text get until format split join replace append should swipe tap perform pop"
NAMES += " execute_script send_keys assertEqual start_activity update substring find_element items"
FORMS = ["{}[{}]", "({} + {})", "({} % {})", "({} == {})", "({} in {})", "({} or {})", "{}({})"]
FORMS += ["[{} for x in {}]", "({} * {})", "len({}) < {}", "{{{}: {}}}", "{}[{}:]", "range({}, {})"]
FORMS += [f"({{}}).{name}({{}})" for name in NAMES.split()]
EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)
STATEMENTS = ["x = {}; {}", "assert {}, {}", "if {}: x = {}", "for x in {}: {}", "while {}: {}"]


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.lists(st.builds(str.format, st.sampled_from(STATEMENTS), EXPRESSIONS, EXPRESSIONS)))
def test_no_code_before_a_step_loses_it(read, spell, lines):
    body = "".join(f"    {line}\n" for line in [*lines, "driver.press_keycode(3)"])
    (script,), problems = read({"test_a.py": f"class Page: ...\ndef test_a(driver):\n{body}"})
    assert (spell(script.operations)[-1], problems) == ("key =home", [])
