"""Headless Chromium, for the report's tests and benchmark. It is never downloaded."""

import json
import os
import shutil

from selenium import webdriver

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1400,900",
]
MISSING = "chromium and chromedriver are not on PATH (Debian: apt-get install chromium-driver)"


def is_installed() -> bool:
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def launch() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS, *["--no-sandbox"] * is_root]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def faults(browser: webdriver.Chrome) -> list[str]:
    """Since the last call: all that the console said, and each request for more than the page."""
    events = (json.loads(it["message"])["message"] for it in browser.get_log("performance"))
    requests = [it["params"] for it in events if it["method"] == "Network.requestWillBeSent"]
    urls = [
        it["request"]["url"]
        for it in requests
        if it["documentURL"].startswith("file:") and it.get("type") != "Document"
    ]
    said = [entry["message"] for entry in browser.get_log("browser")]
    return [*said, *(url for url in urls if not url.startswith("data:"))]
