"""The ways, other than a layout's `inputType`, in which a field is one for a secret."""

from pathlib import Path

import pytest
from android import ANDROID
from shops import CART, edit

SHOWS = "setContentView(R.layout.cart);"
FOUND = "EditText field = findViewById(R.id.e1);"
MADE = "EditText field = new EditText(this); field.setId(R.id.e3); root.addView(field);"
CODE = "app/src/org/shop/Cart.java"
COUPON = '<EditText android:id="@+id/e1" android:hint="Coupon"/>'
MASKED = "InputType.TYPE_TEXT_VARIATION_PASSWORD"


@pytest.fixture
def is_hidden(cli, shop, write):
    """Whether what a test types into a field is kept out of its explanation."""

    def ask(name, before="pass", start=""):
        step = f'driver.find_element("id", "{name}").send_keys("{start}Llama9912y")'
        write({"tests/test_pay.py": f"def test_pay(driver):\n    {before}\n    {step}"})
        explained = cli("explain").out
        assert "Enter" in explained
        return "Llama9912y" not in explained

    return ask


@pytest.mark.parametrize(("field", "name"), [(FOUND, "e1"), (MADE, "e3")])
@pytest.mark.parametrize(
    ("call", "is_secret"),
    [
        ("setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_VARIATION_PASSWORD)", True),
        ("setInputType(129)", True),
        ("setTransformationMethod(PasswordTransformationMethod.getInstance())", True),
        ("setInputType(InputType.TYPE_CLASS_NUMBER)", False),
        ("setTransformationMethod(null)", False),
        ("setInputType(InputType.TYPE_TEXT_VARIATION_VISIBLE_PASSWORD)", False),
    ],
)
def test_code_may_mask_a_field(is_hidden, field, name, call, is_secret):
    edit(CODE, SHOWS, f"{SHOWS} {field} field.{call};")
    assert is_hidden(name) is is_secret


@pytest.mark.parametrize(
    "code",
    [
        f"{FOUND} int kind = {MASKED}; field.setInputType(kind);",
        f"hide(findViewById(R.id.e1)); }} void hide(EditText it) {{ it.setInputType({MASKED});",
        f"TextInputLayout box = findViewById(R.id.box); box.getEditText().setInputType({MASKED});",
    ],
)
def test_the_mask_may_be_a_step_away(is_hidden, code):
    box = "com.google.android.material.textfield.TextInputLayout"
    edit(CART, COUPON, f'<{box} android:id="@+id/box">{COUPON}</{box}>')
    assert not is_hidden("e1")
    edit(CODE, SHOWS, f"{SHOWS} {code}")
    assert is_hidden("e1")


@pytest.mark.parametrize(
    ("views", "is_secret"),
    [
        ('<TextView android:text="PIN"/><EditText %s/>', True),
        ('<EditText %s/><TextView android:text="API token" android:labelFor="@id/e1"/>', True),
        ("<org.widgets.PinView %s/>", True),
        ('<EditText %s android:autofillHints="password"/>', True),
        ('<TextView android:text="Give your city to reset the password"/><EditText %s/>', False),
    ],
)
def test_a_label_may_say_so(is_hidden, views, is_secret):
    edit(CART, COUPON, views % 'android:id="@+id/e1"')
    assert is_hidden("e1") is is_secret


@pytest.mark.parametrize(
    ("more", "is_secret"), [('android:inputType="textPassword"', True), ("", False)]
)
def test_a_setting_may_be_masked(is_hidden, write, more, is_secret):
    setting = f'<EditTextPreference android:key="k" android:title="Magic word" {more}/>'
    write({"app/res/xml/all.xml": f"<PreferenceScreen {ANDROID}>{setting}</PreferenceScreen>"})
    edit(CODE, "android.app.Activity", "PreferenceActivity")
    edit(CODE, SHOWS, "addPreferencesFromResource(R.xml.all);")
    opens = """driver.find_element("xpath", "//*[@text='Magic word']").click()"""
    assert is_hidden("android:id/edit", before=opens) is is_secret


@pytest.mark.parametrize(
    ("call", "is_secret"),
    [
        ("SecureTextField(state, TAGGED)", True),
        (
            "val it = PasswordVisualTransformation(); TextField(TAGGED, visualTransformation = it)",
            True,
        ),
        (
            "val it = if (kind == SECRET) PasswordVisualTransformation() else plain;"
            "TextField(TAGGED, visualTransformation = it)",
            False,
        ),
        ("TextField(TAGGED)", False),
    ],
)
def test_compose_may_mask_a_field(is_hidden, write, call, is_secret):
    content = call.replace("TAGGED", 'modifier = Modifier.testTag("f")')
    source = f"""package org.shop
        class Cart : ComponentActivity() {{
            override fun onCreate(state: Bundle?) {{ setContent {{ {content} }} }}
        }}"""
    Path(CODE).unlink()
    write({"app/src/org/shop/Cart.kt": source})
    assert is_hidden("f") is is_secret


@pytest.mark.parametrize("is_secret", [True, False])
def test_a_helper_may_be_told_whether_to_mask(is_hidden, is_secret):
    helper = f"void set(EditText it, boolean hides) {{ if (hides) it.setInputType({MASKED});"
    edit(CODE, SHOWS, f"{SHOWS} set(findViewById(R.id.e1), {str(is_secret).lower()}); }} {helper}")
    assert is_hidden("e1") is is_secret


def test_a_heading_is_no_label_of_a_field_that_has_a_name(is_hidden):
    edit(CART, COUPON, '<TextView android:text="New password"/><EditText android:id="@+id/email"/>')
    assert not is_hidden("email")


def test_a_tab_may_lead_to_the_password(is_hidden):
    assert is_hidden("e1", start="bob\\t")
