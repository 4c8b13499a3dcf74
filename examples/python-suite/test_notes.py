import pytest
from appium.webdriver.common.appiumby import AppiumBy

from pages import SignInPage


def test_1(driver, notes):
    driver.find_element(AppiumBy.ID, "fab").click()
    driver.find_element(AppiumBy.ID, "et1").send_keys("Groceries")
    driver.find_element(AppiumBy.ID, "done").click()
    assert driver.find_element(AppiumBy.ID, "title").text == "Groceries"


def test_2(driver, notes):
    notes.add("Groceries", "Milk and eggs")
    notes.row(1).click()
    driver.find_element(AppiumBy.ID, "btn2").click()
    driver.find_element(AppiumBy.ID, "android:id/button1").click()
    assert notes.find(notes.EMPTY).is_displayed()


class TestAccount:
    @pytest.mark.parametrize("user", ["ada", "grace"])
    def test_sign_in(self, driver, user):
        notes = SignInPage(driver).sign_in(user, "correct-horse")
        assert notes.find(notes.EMPTY).text == "No notes yet"

    def test_sign_out(self, driver, notes):
        notes.choose("Sign out")
        assert notes.find(SignInPage.SUBMIT).is_displayed()


def test_settings(driver, notes):
    notes.choose("Settings")
    driver.find_element(AppiumBy.ID, "sw1").click()
    assert driver.find_element(AppiumBy.ID, "sw1").get_attribute("checked") == "true"
    driver.back()
