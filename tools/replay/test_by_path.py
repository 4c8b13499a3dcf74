"""A test as Appium Inspector writes it. It joins the example suite in the replayed run."""

from appium.webdriver.common.appiumby import AppiumBy

CONTENT = (
    "/hierarchy/android.widget.FrameLayout/android.widget.LinearLayout/android.widget.FrameLayout"
    "/android.view.ViewGroup/android.widget.FrameLayout[2]"
)


def test_3(driver, notes):
    notes.add("Groceries", "Milk and eggs")
    driver.find_element(AppiumBy.XPATH, f"{CONTENT}/*/*[1]/android.widget.LinearLayout[1]").click()
    driver.find_element(AppiumBy.XPATH, f"{CONTENT}/*/android.widget.ImageButton").click()
    driver.find_element(AppiumBy.XPATH, "//android.widget.Button[2]").click()
