import pytest

from atg.link.code import Context
from atg.model import EffectKind

PAGES = {
    "Cart.java": "public class Cart extends Activity {}",
    "ListFragment.java": "public class ListFragment extends Fragment {}",
    "MapFragment.java": "public class MapFragment extends Fragment {}",
}


@pytest.fixture
def effects(load):
    """What `Home.tap` does, other than plain calls, with "?" after what may not happen."""

    def effects_of(files, kinds=frozenset(EffectKind) - {EffectKind.CALL}):
        app = load(["Home", "Cart"], PAGES | files)
        home = app.code.class_named("org.shop.Home")
        found = app.effects.of(app.code.methods(home, "tap")[0], Context(this=home))
        return [
            f"{it.kind} {it.screen.name.removeprefix('org.shop.') if it.screen else it.detail}"
            + "?" * it.is_conditional
            for it in found
            if it.kind in kinds
        ]

    return effects_of


def home(body, members=""):
    code = f"public class Home extends Activity {{\n  void tap() {{ {body}\n  }}\n  {members}\n}}"
    return {"Home.java": code}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("startActivity(new Intent(this, Cart.class)); finish();", ["open Cart", "close finish"]),
        ("Intent i = new Intent(); i.setClass(this, Cart.class); startActivity(i);", ["open Cart"]),
        (
            "startActivity(Intent.createChooser(new Intent(Intent.ACTION_SEND), null));",
            ["leave android.intent.action.SEND"],
        ),
        ("startActivity(getIntent().getParcelableExtra(KEY));", ["unknown startActivity"]),
        ("PendingIntent.getActivity(this, 0, new Intent(this, Cart.class), 0);", []),
        ('Toast.makeText(this, "Saved", 0).show();', ["message Saved"]),
        ("field.setError(null); actionMode.finish();", []),
        (
            'if (bad) { field.setError("Required"); return; } finish();',
            ["message Required?", "close finish?"],
        ),
        (
            "getFragmentManager().beginTransaction().replace(R.id.box, new MapFragment());",
            ["open MapFragment"],
        ),
        ("button.setOnClickListener(v -> finish());", []),
        ("handler.post(() -> finish());", ["close finish"]),
        (
            'new AlertDialog.Builder(this).setPositiveButton("OK", (d, w) -> finish()).show();',
            ["open Home#dialog:3"],
        ),
    ],
)
def test_a_handlers_own_calls(effects, body, expected):
    assert effects(home(body)) == expected


def test_a_constant_argument_picks_the_helpers_branch(effects):
    helper = """void show(int page) {
        switch (page) {
            case 1: place(new ListFragment()); break;
            case 2: place(new MapFragment()); break;
        }
  }"""
    assert effects(home("show(2);", helper)) == ["open MapFragment"]


def test_methods_that_call_each_other_end(effects):
    members = "void a() { b();\n  }\n  void b() { a(); finish();\n  }"
    assert effects(home("a();", members)) == ["close finish"]


def test_named_work_is_reported(effects):
    assert effects(home("notes.delete(getId());"), {EffectKind.CALL}) == ["call notes.delete"]


def test_a_callback_runs_unless_a_dialog_holds_it(effects):
    helper = """public class Helper {
      static void ask(Context c, Runnable yes) {
        new AlertDialog.Builder(c).setPositiveButton("OK", (d, w) -> yes.run()).show();
      }
      static void now(Runnable then) {
        then.run();
      }
    }"""
    asked = effects(home("Helper.ask(this, () -> finish());") | {"Helper.java": helper})
    assert [effect.split("#")[0] for effect in asked] == ["open Helper"]
    assert effects(home("Helper.now(() -> finish());") | {"Helper.java": helper}) == [
        "close finish"
    ]


def test_a_view_models_event_reaches_its_observer(effects):
    code = """
    class Home : Activity() {
        private val model: Model by viewModels()
        override fun onCreate(state: Bundle?) {
            model.events.observe(this) {
                when (it) {
                    is Event.Paid -> startActivity(Intent(this, Cart::class.java))
                    is Event.Left -> finish()
                }
            }
        }
        fun tap() {
            model.pay()
        }
    }
    sealed class Event {
        class Paid : Event()
        class Left : Event()
    }
    class Model : ViewModel() {
        private val _events = MutableLiveData<Event>()
        val events: LiveData<Event> = _events
        fun pay() {
            _events.value = Event.Paid()
        }
    }
    """
    assert effects({"Home.kt": code}) == ["open Cart?"]


def test_a_result_launcher_leaves_by_its_contract(effects):
    code = """
    class Home : Activity() {
        private val pick = registerForActivityResult(ActivityResultContracts.GetContent()) { }
        fun tap() {
            pick.launch("image/*")
        }
    }
    """
    assert effects({"Home.kt": code}) == ["leave android.intent.action.GET_CONTENT"]


def test_an_extra_picks_the_fragment_of_the_activity_that_opens(effects):
    cart = """public class Cart extends Activity {
      static final String MAP = "map";
      protected void onCreate(Bundle state) {
        switch (getIntent().getStringExtra("page")) {
          case MAP: place(new MapFragment()); break;
          default: place(new ListFragment());
        }
      }
    }"""
    tap = home('startActivity(new Intent(this, Cart.class).putExtra("page", Cart.MAP));')
    assert effects(tap | {"Cart.java": cart}) == ["open Cart", "open MapFragment"]


def test_a_shared_views_callback_is_that_of_the_screen_which_shows_it(load):
    row = """public class Row extends View {
      interface Callback { void onPick(); }
      Callback callback;
      void tap() { callback.onPick(); }
    }"""
    screen = """public class NAME extends Activity {
      class Picks implements Row.Callback { public void onPick() { BODY } }
      void bind(Row row) { row.callback = new Picks(); }
    }"""
    bodies = {"Home": "startActivity(new Intent(Home.this, Cart.class));", "Cart": "finish();"}
    files = {f"{n}.java": screen.replace("NAME", n).replace("BODY", b) for n, b in bodies.items()}
    app = load(["Home", "Cart"], files | {"Row.java": row})
    tap = app.code.methods(app.code.class_named("org.shop.Row"), "tap")[0]
    found = app.effects.of(tap, screen=app.code.class_named("org.shop.Cart"))
    assert [it.kind for it in found if it.kind is not EffectKind.CALL] == [EffectKind.CLOSE]
