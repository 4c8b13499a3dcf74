from appium.webdriver.common.appiumby import AppiumBy
from selenium.webdriver.support import expected_conditions
from selenium.webdriver.support.ui import WebDriverWait


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, locator):
        is_visible = expected_conditions.visibility_of_element_located(locator)
        return WebDriverWait(self.driver, 10).until(is_visible)

    def tap(self, locator):
        self.find(locator).click()

    def fill(self, locator, text):
        self.find(locator).send_keys(text)


class SignInPage(Page):
    USER = (AppiumBy.ID, "et1")
    PASSWORD = (AppiumBy.ID, "et2")
    SUBMIT = (AppiumBy.ID, "go")

    def sign_in(self, user, password):
        self.fill(self.USER, user)
        self.fill(self.PASSWORD, password)
        self.tap(self.SUBMIT)
        return ListPage(self.driver)


class ListPage(Page):
    FAB = (AppiumBy.ID, "fab")
    EMPTY = (AppiumBy.ID, "empty")
    OVERFLOW = (AppiumBy.ACCESSIBILITY_ID, "More options")
    ROW = "//*[@resource-id='com.example.notes:id/list']/android.widget.LinearLayout[{}]"

    def add(self, title, text):
        self.tap(self.FAB)
        EditorPage(self.driver).submit(title, text)

    def row(self, number):
        return self.find((AppiumBy.XPATH, self.ROW.format(number)))

    def choose(self, item):
        self.tap(self.OVERFLOW)
        self.tap((AppiumBy.ANDROID_UIAUTOMATOR, f'new UiSelector().text("{item}")'))


class EditorPage(Page):
    TITLE = (AppiumBy.ID, "et1")
    TEXT = (AppiumBy.ID, "et2")
    DONE = (AppiumBy.ID, "done")

    def submit(self, title, text):
        self.fill(self.TITLE, title)
        self.fill(self.TEXT, text)
        self.tap(self.DONE)
