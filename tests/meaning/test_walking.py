TO_CART = 'tap(driver, "next"); tap(driver, "ib1")\n'


def files(test):
    return [step["widget"]["file"].rpartition("/")[2] for step in test["steps"]]


def test_a_shared_id_means_the_widget_on_the_current_screen(explained):
    test = explained(TO_CART + 'tap(driver, "next")')
    assert files(test) == ["login.xml", "catalog.xml", "cart.xml"]
    assert [step["opens"] for step in test["steps"]] == [
        "org.shop.CatalogActivity",
        "org.shop.CartActivity",
        "org.shop.AddressActivity",
    ]


def test_back_returns_to_the_screen_before(explained):
    test = explained(TO_CART + 'driver.back(); driver.back(); tap(driver, "next")')
    assert test["steps"][-1]["screen"] == "org.shop.LoginActivity"


def test_the_walk_finds_its_way_again_after_a_missing_step(explained):
    test = explained('tap(driver, "cart_total"); tap(driver, "next")')
    assert files(test) == ["cart.xml", "cart.xml"]


def test_a_test_may_start_where_the_one_before_ended(explained):
    before = f"def test_0(driver):\n    {TO_CART}"
    test = explained('tap(driver, "next"); fill(driver, "city", "Oslo")', more=before)
    assert files(test) == ["cart.xml", "address.xml"]


def test_a_check_for_absence_does_not_move_the_walk(explained):
    test = explained('assert not driver.find_elements("id", "cart_total")\ntap(driver, "next")')
    assert files(test)[-1] == "login.xml"


def test_an_ok_button_of_no_known_dialog_is_given_no_purpose(explained):
    (step,) = explained('tap(driver, "android:id/button1")')["steps"]
    assert step["handler"] is None
    assert "remov" not in step["intention"].lower()
