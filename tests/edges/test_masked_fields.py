"""A field that the app's code masks is a password field, whatever its layout says."""

import pytest
from shops import edit

SHOWS = "setContentView(R.layout.cart);"
FOUND = "EditText field = findViewById(R.id.e1);"
MADE = "EditText field = new EditText(this); field.setId(R.id.e3); root.addView(field);"


@pytest.mark.parametrize(("field", "name"), [(FOUND, "e1"), (MADE, "e3")])
@pytest.mark.parametrize(
    ("call", "is_secret"),
    [
        ("setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD)", True),
        ("setInputType(129)", True),
        ("setTransformationMethod(PasswordTransformationMethod.getInstance())", True),
        ("setInputType(InputType.TYPE_CLASS_NUMBER)", False),
        ("setTransformationMethod(null)", False),
    ],
)
def test_what_is_typed_there_is_not_shown(cli, shop, write, field, name, call, is_secret):
    edit("app/src/org/shop/Cart.java", SHOWS, f"{SHOWS} {field} field.{call};")
    step = f'driver.find_element("id", "{name}").send_keys("Llama9912y")'
    write({"tests/test_pay.py": f"def test_pay(driver):\n    {step}"})
    assert ("Llama9912y" not in cli("explain").out) is is_secret
