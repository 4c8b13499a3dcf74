"""In each sample the line that responds ends in "// here"."""

import pytest

from atg.model import EffectKind, Event, ScreenKind

RESOURCES = {
    "layout/main": """
        <LinearLayout>
          <Button android:id="@+id/pay_now"/>
          <Button android:id="@+id/other"/>
          <Button android:id="@+id/help" android:onClick="showHelp"/>
          <LinearLayout android:id="@+id/card"><TextView android:id="@+id/title"/></LinearLayout>
          <EditText android:id="@+id/name"/>
          <Switch android:id="@+id/gift"/>
          <RadioGroup android:id="@+id/sizes"><RadioButton android:id="@+id/small"/></RadioGroup>
          <ListView android:id="@+id/items"/>
        </LinearLayout>""",
    "layout/row": '<FrameLayout><TextView android:id="@+id/label"/></FrameLayout>',
    "menu/main": """
        <menu><item android:id="@+id/share" android:title="Share" app:showAsAction="always"/>
          <item android:id="@+id/sort" android:title="Sort" app:showAsAction="always"/></menu>""",
    "xml/settings": """
        <PreferenceScreen><Preference android:key="reset" android:title="Reset"/></PreferenceScreen>
        """,
}
MENU = "public boolean onCreateOptionsMenu(Menu m) { getMenuInflater().inflate(R.menu.main, m); }"


def java(on_create, members="", base="Activity"):
    return {
        "MainActivity.java": f"""
        class MainActivity extends {base} {{
            void onCreate(Bundle state) {{
                setContentView(R.layout.main);
                {on_create}
            }}
            {members}
        }}"""
    }


def kotlin(on_create, members=""):
    return {
        "MainActivity.kt": f"""
        class MainActivity : Activity() {{
            private val binding by lazy {{ MainBinding.inflate(layoutInflater) }}
            override fun onCreate(state: Bundle?) {{
                setContentView(binding.root)
                {on_create}
            }}
            {members}
        }}"""
    }


def widget_of(app, name, activity="MainActivity"):
    """The first widget with this id, key or text on the activity or in what it builds."""
    for screen in [app.screens.named(activity), *app.screens.all()]:
        for widget in app.screens.tree(screen).walk():
            if name in (widget.id, widget.key, widget.text):
                return widget, screen
    raise LookupError(name)


def line_of(app, handler):
    return app.project.files.text(handler.place.file).splitlines()[handler.place.line - 1]


TAPS = {
    "switch": ("switch", "pay_now", java(
        "findViewById(R.id.pay_now).setOnClickListener(this);",
        """public void onClick(View v) { switch (v.getId()) {
            case R.id.other: break;
            case R.id.pay_now: // here
                pay(); } }""")),
    "when": ("switch", "share", kotlin("", """
        override fun onCreateOptionsMenu(m: Menu) { menuInflater.inflate(R.menu.main, m) }
        override fun onOptionsItemSelected(item: MenuItem) = when (item.itemId) {
            R.id.share -> share() // here
            else -> false
        }""")),
    "a branch one call away": ("if-else", "share", java("", MENU + """
        void onPrepareOptionsMenu(Menu m) { if (m.getItem(0).getItemId() == R.id.share) hide(); }
        boolean onOptionsItemSelected(MenuItem item) { return handle(item.getItemId()); }
        boolean handle(int id) { if (id == R.id.sort) sort();
            else if (id == R.id.share) share(); // here
        }""")),
    "the view itself": ("if-else", "pay_now", java(
        "pay = findViewById(R.id.pay_now); pay.setOnClickListener(this);",
        """View pay; public void onClick(View v) {
            if (v == pay) pay(); // here
        }""")),
    "anonymous class": ("id-binding", "pay_now", java("""
        Button b = (Button) findViewById(R.id.other); b.setOnClickListener(v -> other());
        b = (Button) findViewById(R.id.pay_now);
        b.setOnClickListener(new View.OnClickListener() {
            public void onClick(View v) { pay(); } // here
        });""")),
    "BindView and a method reference": ("id-binding", "pay_now", java(
        "pay.setOnClickListener(this::pay);",
        "@BindView(R.id.pay_now) Button pay;\n void pay(View v) { send(); } // here")),
    "listener class": ("id-binding", "pay_now", java(
        "findViewById(R.id.pay_now).setOnClickListener(new Payer());",
        "class Payer implements OnClickListener {\n void onClick(View v) { pay(); } // here\n}")),
    "helper": ("id-binding", "pay_now", java(
        "bind(R.id.other, v -> other());\n bind(R.id.pay_now, v -> pay()); // here",
        "void bind(int id, OnClickListener l) { findViewById(id).setOnClickListener(l); }")),
    "view binding": ("id-binding", "pay_now", kotlin(
        "with(binding) {\n payNow.setOnClickListener { pay() } // here\n}")),
    "synthetic": ("id-binding", "pay_now", kotlin("pay_now.setOnClickListener { pay() } // here")),
    "extension": ("id-binding", "pay_now", kotlin(
        "binding.other.tapped { other() }\n binding.payNow.tapped { pay() } // here",
        "fun View.tapped(block: () -> Unit) { setOnClickListener { block() } }")),
    "list of views": ("id-binding", "pay_now", kotlin(
        "listOf(binding.other, binding.payNow).forEach {\n"
        "it.setOnClickListener { pay() } // here\n}")),
    "parent": ("id-binding", "title", kotlin("binding.card.setOnClickListener { open() } // here")),
    "toggle": ("id-binding", "gift", kotlin(
        "binding.gift.setOnCheckedChangeListener { _, on -> wrap(on) } // here")),
    "radio group": ("item-click", "small", kotlin(
        "binding.sizes.setOnCheckedChangeListener { _, id -> resize(id) } // here")),
    "annotation": ("onclick-annotation", "pay_now", java(
        "", "@OnClick({R.id.other, R.id.pay_now}) void pay() { send(); } // here")),
    "inherited onClick": ("layout-onclick", "help", java("", base="Base") | {
        "Base.java": "class Base extends Activity {\n"
                     "public void showHelp(View v) { help(); } // here\n}"}),
    "list item": ("item-click", "label", java("""
        ListView list = findViewById(R.id.items);
        list.setAdapter(new ArrayAdapter<>(this, R.layout.row, R.id.label, names));
        list.setOnItemClickListener((parent, view, position, id) -> open(position)); // here""")),
    "row": ("layout-root", "label", kotlin("binding.items.adapter = Rows()") | {"Rows.kt": """
        class Rows : RecyclerView.Adapter<Holder>() {
            override fun onCreateViewHolder(p: ViewGroup, t: Int) =
                Holder(from(p).inflate(R.layout.row, p))
            override fun onBindViewHolder(holder: Holder, position: Int) {
                holder.itemView.setOnClickListener { open(position) } // here
            }
        }"""}),
    "dialog button": ("dialog-button", "Delete", java("""
        new AlertDialog.Builder(this).setNegativeButton("Keep", (d, which) -> keep())
            .setPositiveButton("Delete", (d, which) -> delete()) // here
            .show();""")),
    "replaced dialog button": ("dialog-button", "Delete", java("""
        AlertDialog dialog = new AlertDialog.Builder(this).setPositiveButton("Delete", null).show();
        dialog.getButton(BUTTON_POSITIVE).setOnClickListener(v -> delete()); // here""")),
    "dialog choice": ("dialog-button", "Move", java("""
        new AlertDialog.Builder(this).setItems(new String[] {"Copy", "Move"}, (d, which) -> {
            switch (which) { case 0: copy(); break;
                case 1: move(); // here
            } }).show();""")),
    "menu item made in code": ("made-in-code", "Export", java("", """
        public boolean onCreateOptionsMenu(Menu menu) {
            menu.add("Export").setOnMenuItemClickListener(item -> export()); // here
        }""")),
    "menu item with no branch": ("menu-item", "share", java(
        "", MENU + "\n boolean onOptionsItemSelected(MenuItem item) { share(); } // here")),
    "setting": ("preference", "Reset", java("""
        addPreferencesFromResource(R.xml.settings);
        findPreference(RESET).setOnPreferenceClickListener(p -> reset()); // here""",
        'static final String RESET = "reset";', base="PreferenceActivity")),
    "up": ("up-button", "home", java("getSupportActionBar().setDisplayHomeAsUpEnabled(true);", """
        boolean onOptionsItemSelected(MenuItem item) {
            if (item.getItemId() == android.R.id.home) finish(); // here
        }""", base="AppCompatActivity")),
    "table": ("id-table", "share", kotlin("", """
        override fun onCreateOptionsMenu(m: Menu) { menuInflater.inflate(R.menu.main, m) }
        val actions = mapOf(R.id.sort to { sort() },
            R.id.share to { share() }) // here""")),
    "each child": ("each-child", "title", kotlin(
        "binding.card.forEach { it.setOnClickListener { pick() } } // here")),
    "view class": ("custom-view", "label", java("") | {
        "layout/main": "<FrameLayout><org.shop.Badge/></FrameLayout>", "Badge.java": """
        class Badge extends FrameLayout { Badge(Context c) { inflate(c, R.layout.row, this);
            setOnClickListener(v -> grow()); // here
        } }"""}),
    "search field": ("library-control", "search_close_btn", java(
        "SearchView search = findViewById(R.id.find);\n"
        "search.setOnCloseListener(() -> reset()); // here") | {
        "layout/main": '<FrameLayout><SearchView android:id="@+id/find"/></FrameLayout>'}),
    "composable": ("compose", "Pay", {"MainActivity.kt": """
        class MainActivity : ComponentActivity() {
            override fun onCreate(state: Bundle?) {
                setContent {
                    PayButton(onPay = { pay() }) // here
                }
            }
        }
        @Composable
        fun PayButton(onPay: () -> Unit) { Button(onClick = onPay) { Text("Pay") } }"""}),
}  # fmt: skip


@pytest.mark.parametrize(("template", "name", "files"), TAPS.values(), ids=TAPS)
def test_a_tap_finds_its_handler(app_of, template, name, files):
    app = app_of(RESOURCES | files)
    handler = app.handlers.of(*widget_of(app, name))
    assert line_of(app, handler).endswith("// here")
    assert handler.template == template


def test_each_event_has_its_own_listener(app_of):
    listeners = """
        binding.name.setOnLongClickListener { copy() }
        binding.name.doAfterTextChanged { check() }"""
    app = app_of(RESOURCES | kotlin(listeners))
    field = widget_of(app, "name")
    assert "copy" in line_of(app, app.handlers.of(*field, Event.LONG_PRESS))
    assert "check" in line_of(app, app.handlers.of(*field, Event.TEXT))
    assert app.handlers.of(*field) is None


def test_a_test_of_the_chosen_radio_button_is_not_its_handler(app_of):
    body = "binding.payNow.setOnClickListener { if (binding.sizes.checkedId == R.id.small) pay() }"
    app = app_of(RESOURCES | kotlin(body))
    assert app.handlers.of(*widget_of(app, "small")) is None


def test_a_shared_id_gives_the_handler_of_its_own_screen(app_of):
    def activity(name, layout, listens=True):
        listener = f"findViewById(R.id.pay_now).setOnClickListener(v -> pay{name}());" * listens
        source = java(listener)["MainActivity.java"].replace("R.layout.main", f"R.layout.{layout}")
        return {f"{name}Activity.java": source.replace("MainActivity", f"{name}Activity")}

    files = activity("A", "main") | activity("B", "main") | activity("C", "main", listens=False)
    app = app_of(
        RESOURCES | {"layout/gift": RESOURCES["layout/main"]} | files | activity("D", "gift")
    )
    found = [app.handlers.of(*widget_of(app, "pay_now", f"{name}Activity")) for name in "ABCD"]
    owners = [handler and handler.owner.rpartition(".")[2] for handler in found]
    assert owners == ["AActivity", "BActivity", None, "DActivity"]


def test_a_data_binding_expression_leads_to_the_model(app_of):
    layout = """
        <layout><data><variable name="model" type="org.shop.Cart"/></data>
          <Button android:id="@+id/pay_now" android:onClick="@{() -> model.pay()}"/></layout>"""
    model = {"Cart.kt": "\nclass Cart {\n fun pay() { send() }\n}"}
    app = app_of({"layout/main": layout} | kotlin("") | model)
    handler = app.handlers.of(*widget_of(app, "pay_now"))
    assert (handler.owner, handler.name) == ("org.shop.Cart", "pay")


def test_an_item_has_only_the_effects_of_its_own_branch(app_of):
    members = """boolean onOptionsItemSelected(MenuItem item) {
        if (item.getItemId() == R.id.share)
            startActivity(new Intent(this, ShareActivity.class)); }"""
    other = {"ShareActivity.java": "class ShareActivity extends Activity {}"}
    app = app_of(RESOURCES | java("", MENU + members) | other)
    share, sort = (app.handlers.of(*widget_of(app, name)) for name in ("share", "sort"))
    assert [e.screen.kind for e in share.effects if e.screen] == [ScreenKind.ACTIVITY]
    assert [effect.kind for effect in sort.effects] == [EffectKind.UNKNOWN]


TRIGGERS = {
    "switch": ("pay", "pay_now"),
    "the view itself": ("pay", "pay_now"),
    "anonymous class": ("pay", "pay_now"),
    "BindView and a method reference": ("send", "pay_now"),
    "listener class": ("pay", "pay_now"),
    "helper": ("pay", "pay_now"),
    "view binding": ("pay", "pay_now"),
    "extension": ("pay", "pay_now"),
    "a branch one call away": ("share", "share"),
    "inherited onClick": ("help", "help"),
    "dialog button": ("delete", "Delete"),
    "setting": ("reset", "Reset"),
    "row": ("open", "label"),
}


@pytest.mark.parametrize("sample", TRIGGERS)
def test_code_leads_back_to_its_widget(app_of, sample):
    call, name = TRIGGERS[sample]
    app = app_of(RESOURCES | TAPS[sample][2])
    widget = app.handlers.trigger_of(app.code.calls(call)[0])
    assert any(name in (part.id, part.key, part.text) for part in widget.walk())
    assert app.handlers.trigger_of(app.code.calls("setContentView")[0]) is None
