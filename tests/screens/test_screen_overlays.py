from atg.catalog import ids_of
from atg.model import Role, ScreenKind


def dialogs(screens):
    return [screen for screen in screens.all() if screen.kind is ScreenKind.DIALOG]


def shown(screens, screen):
    return {widget.id: widget for widget in screens.tree(screen).walk()}


def test_a_builder_dialog_has_its_words_and_keeps_its_layout_from_the_activity(shop):
    code = """class Main extends Activity {
      void rename() {
        View form = getLayoutInflater().inflate(R.layout.form, null);
        new AlertDialog.Builder(this).setTitle(R.string.rename).setView(form)
            .setPositiveButton(android.R.string.ok, (dialog, which) -> save())
            .setNegativeButton(R.string.keep, null).show();
      }
    }"""
    screens = shop({"Main.java": code, "layout/form": '<EditText android:id="@+id/name"/>'}).screens
    (dialog,) = dialogs(screens)
    widgets = shown(screens, dialog)
    assert screens.title(dialog) == "Rename"
    assert (widgets["button1"].role, widgets["button1"].text) == (Role.CONFIRM, "OK")
    assert (widgets["button2"].role, widgets["button2"].text) == (Role.CANCEL, "Keep")
    assert "button3" not in widgets
    assert screens.listener(widgets["button1"]).site.place == widgets["button1"].place
    assert screens.having(id="name") == screens.having(id="button1") == [dialog]


def test_a_shared_helper_is_one_dialog_for_each_caller(shop):
    files = {
        "Ask.kt": """fun ask(context: Context, question: Int) {
          MaterialAlertDialogBuilder(context).setTitle(question).show()
        }""",
        "Main.kt": """class Main : Activity() {
          fun delete() = ask(this, R.string.delete)
          fun pay() = ask(this, R.string.pay)
        }""",
    }
    screens = shop(files).screens
    assert sorted(map(screens.title, dialogs(screens))) == ["Delete", "Pay"]
    assert [screens.title(screen) for screen in screens.having(text="Pay")] == ["Pay"]


def test_a_dialog_fragment_is_one_screen_with_its_builder(shop):
    code = """class Pick extends DialogFragment {
      Dialog onCreateDialog(Bundle state) {
        String[] sizes = {"Small", "Large"};
        return new AlertDialog.Builder(getContext()).setItems(sizes, this).create();
      }
    }"""
    screens = shop({"Pick.java": code}).screens
    (dialog,) = dialogs(screens)
    rows = [widget for widget in screens.tree(dialog).walk() if widget.role is Role.ROW]
    assert dialog.name == "org.shop.Pick"
    assert [(row.text, row.position) for row in rows] == [("Small", 0), ("Large", 1)]


def test_a_popup_menu_is_not_the_options_menu(shop):
    files = {
        "menu/row": '<menu><item android:id="@+id/drop" android:title="@string/delete"/></menu>',
        "Main.kt": """class Main : Activity() {
          fun offer(anchor: View) { PopupMenu(this, anchor).apply { inflate(R.menu.row) }.show() }
        }""",
    }
    screens = shop(files).screens
    assert [screen.kind for screen in screens.having(text="Delete")] == [ScreenKind.MENU]
    assert screens.popups(screens.named("Main")) == []


COMPOSE = """
class Main : ComponentActivity() {
  fun onCreate() { setContent { NavHost(nav, "cart") { composable("cart") { CartScreen() } } } }
}

@Composable
fun CartScreen() {
  Column {
    WideButton(stringResource(R.string.pay)) { pay() }
    WideButton("Save for later") { save() }
    if (isAsking) AlertDialog(
      onDismissRequest = {},
      title = { Text("Empty the cart?") },
      confirmButton = { WideButton("Empty") { clear() } },
    )
  }
}

@Composable
fun WideButton(text: String, onClick: () -> Unit) {
  Button(onClick = onClick, modifier = Modifier.testTag("btn_${text.slug()}")) { Text(text) }
}
"""


def test_a_modifier_that_is_built_up_step_by_step_is_read_once(shop):
    steps = "".join(f"  if (is{n}) m = m.padding({n}).then(m)\n" for n in range(12))
    built = f'  var m = Modifier.testTag("till")\n{steps}  Column(modifier = m) {{'
    screens = shop({"Main.kt": COMPOSE.replace("  Column {", built)}).screens
    assert [screen.name for screen in screens.having(id="till")] == ["org.shop.CartScreen"]


def test_a_shared_composable_is_read_for_each_call(shop):
    screens = shop({"Main.kt": COMPOSE}).screens
    (cart,) = (screen for screen in screens.all() if screen.kind is ScreenKind.COMPOSABLE)
    pay, save = (widget for widget in screens.tree(cart).walk() if widget.role is Role.BUTTON)
    assert cart.name == "org.shop.CartScreen"
    assert (pay.children[0].text, save.children[0].text) == ("Pay", "Save for later")
    assert "btn_save_for_later" in ids_of(save)
    assert cart in screens.having(id="btn_pay")


def test_a_compose_dialog_is_a_popup_of_its_destination(shop):
    screens = shop({"Main.kt": COMPOSE}).screens
    (dialog,) = screens.having(text="Empty the cart?")
    assert screens.owner(dialog).name == "org.shop.CartScreen"
    assert screens.title(dialog) == "Empty the cart?"
    assert any(widget.role is Role.CONFIRM for widget in screens.tree(dialog).walk())
