import os

import pytest
from appium import webdriver
from appium.options.android import UiAutomator2Options

from pages import SignInPage

CAPABILITIES = {
    "platformName": "Android",
    "appium:automationName": "UiAutomator2",
    "appium:appPackage": "com.example.notes",
    "appium:appActivity": ".SignInActivity",
}


@pytest.fixture
def driver():
    server = os.environ.get("APPIUM_URL", "http://127.0.0.1:4723")
    driver = webdriver.Remote(server, options=UiAutomator2Options().load_capabilities(CAPABILITIES))
    driver.implicitly_wait(5)
    yield driver
    driver.quit()


@pytest.fixture
def notes(driver):
    return SignInPage(driver).sign_in("ada", "correct-horse")
