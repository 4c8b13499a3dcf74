"""Each module that CONTRIBUTING shows works when it is added, with no other change."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import atg
import intention

GUIDE = Path(__file__).parents[2] / "CONTRIBUTING.md"
CART = """
    package org.shop;
    public class Cart extends android.app.Activity {
        protected void onCreate(android.os.Bundle state) { setContentView(R.layout.cart); }
        void on_b1() { finish(); }
    }
"""
TEST = """
    def test_pay(driver):
        driver.find_element("id", "b1").poke()
        driver.find_element("xpath", "/hierarchy/*/android.widget.Button").click()
"""


def test_a_template_a_client_and_a_rule_are_one_file_each(shop, write, tmp_path_factory):
    packages = tmp_path_factory.mktemp("packages")
    for package in (atg, intention):
        shutil.copytree(package.__path__[0], packages / package.__name__)
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE.read_text("utf-8"), re.S):
        (packages / name).write_text(code, "utf-8")
    write({"app/src/org/shop/Cart.java": CART, "tests/test_pay.py": TEST})

    def run(command):
        line = [sys.executable, "-m", "pytest_atg_intent", command, "--format", "json"]
        added = os.environ | {"PYTHONPATH": str(packages)}
        return json.loads(subprocess.check_output(line, env=added))

    poke = run("explain")["tests"][0]["steps"][0]
    assert (poke["action"], poke["handler"]["template"]) == ("tap", "by-name")
    assert "absolute-path" in [finding["rule"] for finding in run("check")["findings"]]
