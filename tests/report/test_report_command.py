"""`atg-intent report` and `pytest --atg-report`: the figures, and the data in the page."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_atg_intent.reports.html.layout import NODE_SIZE, lay_out

SIGN_IN = """
    def test_sign_in(driver):
        driver.find_element("id", "et2").send_keys("hunter2")
        driver.find_element("id", "go").click()
        assert not driver.find_elements("id", "done")
"""


def data_of(page):
    text = Path(page).read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def test_the_terminal_the_json_and_the_page_give_the_same_figures(cli, example, write):
    write({"few/test_few.py": SIGN_IN})
    text = cli("report", "few", "--output", "out/report.html").out
    answer = json.loads(cli("report", "few", "--format", "json").out)
    assert answer["coverage"] == data_of("out/report.html")["coverage"]
    assert answer["coverage"] == {
        "activities": {"reached": 2, "total": 5},
        "screens": {"reached": 2, "total": 8},
        "transitions": {"reached": 1, "total": 9},
    }
    assert "activities 2 of 5 (40%), screens 2 of 8 (25%), transitions 1 of 9 (11%)" in text
    route = 'Start the app, then tap "Sign in", then tap "More options", then tap "Settings"'
    assert f'Not reached: SettingsActivity ("Settings")\n  {route}\n' in text
    missed = {it["to"].rpartition(".")[2]: it["route"] for it in answer["transitions"]}
    assert missed["SettingsActivity"] == route
    assert "hunter2" not in Path("out/report.html").read_text(encoding="utf-8")


def test_the_example_suites_reach_everything(cli, example):
    coverage = json.loads(cli("report", "--format", "json").out)["coverage"]
    assert all(share["reached"] == share["total"] > 0 for share in coverage.values())


def test_the_page_is_the_same_with_and_without_the_cache(cli, example, monkeypatch):
    cli("report", "-o", "first.html")
    cli("report", "-o", "cached.html")
    monkeypatch.setenv("ATG_INTENT_CACHE", str(example / ".other"))
    cli("report", "-o", "again.html")
    assert len({path.read_bytes() for path in example.glob("*.html")}) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "tests/test_pay.py"], "ends in .html"),
        (["app", "-o", "r.html"], "no tests found"),
        (["-o", "tests/test_pay.py/r.html"], "test_pay.py"),
    ],
)
def test_bad_input_is_one_line(cli, shop, arguments, message):
    code, _, err = cli("report", *arguments)
    assert (code, err.count("\n")) == (2, 1)
    assert message in err
    assert "def test_pay" in Path("tests/test_pay.py").read_text()


@pytest.mark.parametrize("workers", [[], ["-n", "1"]])
def test_pytest_reports_the_selected_tests_and_how_they_ended(shop, write, workers):
    write(
        {
            "tests/test_more.py": """
                from unittest.mock import Mock
                import pytest

                @pytest.fixture
                def driver():
                    return Mock()

                @pytest.mark.parametrize("n", [1, 2])
                def test_some(driver, n):
                    driver.find_element("id", "b1").click()
                    assert n == 2

                def test_good(driver):
                    driver.find_element("id", "b1").click()

                def test_left_out(driver):
                    driver.find_element("id", "b1").click()
            """
        }
    )
    options = ["--atg-report", "r.html", "-k", "some or good", "-p", "no:hypothesispytest"]
    command = [sys.executable, "-m", "pytest", *options, *workers]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Navigation coverage of 2 tests: activities 1 of 1 (100%)" in done.stdout
    data = data_of("r.html")
    assert [it["name"] for it in data["page"]["tests"]] == ["test_some", "test_good"]
    assert data["outcomes"] == {"0": "failed", "1": "passed"}


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.sets(st.tuples(st.integers(0, 24), st.integers(0, 24)), max_size=80))
def test_any_graph_is_laid_out_with_no_box_on_another(pairs):
    links = {ends: [number] for number, ends in enumerate(sorted(pairs)) if ends[0] != ends[1]}
    layout = lay_out(range(25), links, [0])
    assert {(it.source, it.target) for it in layout.arrows} == set(links)
    assert len(layout.nodes) == 25
    for one, x, y in layout.nodes:
        for other, far_x, far_y in layout.nodes:
            assert one == other or abs(x - far_x) >= NODE_SIZE[0] or abs(y - far_y) >= NODE_SIZE[1]
