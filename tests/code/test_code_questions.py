import pytest

from atg.link.code import Context
from atg.model import HOLE


def shown(values):
    return [value.text or value.site.name or getattr(value.node, "type", "") for value in values]


def probed(code):
    return shown(code.values(code.calls("probe")[0].arg(0)))


JAVA_VALUES = {
    "constant": ("void f() { probe(Keys.NAME); }", ["name"]),
    "latest assignment": ('void f() { String s = "a"; s = "b"; probe(s); s = "c"; }', ["b"]),
    "branch": ('void f() { String s = "a"; if (x) { s = "b"; } probe(s); }', ["a", "b"]),
    "concatenation": ('void f() { probe("row_" + count() + Keys.NAME); }', [f"row_{HOLE}name"]),
    "format": ('void f() { probe(String.format("%d left", n)); }', [f"{HOLE} left"]),
    "resource": ("void f() { probe(getString(R.string.pay)); }", ["pay"]),
    "parameter": ('void f(String s) { probe(s); } void g() { f("a"); f("b"); }', ["a", "b"]),
    "own call only": (
        'String same(String s) { return s; } void f() { same("a"); probe(same("b")); }',
        ["b"],
    ),
    "builder": ("void f() { probe(new Intent().putExtra(a, b).addFlags(1)); }", ["Intent"]),
    "array": ("Class[] all = {A.class, B.class}; void f() { probe(all[1]); }", ["B"]),
    "list": (
        'void f() { List<String> l = new ArrayList<>(); l.add("a"); for (String s : l) probe(s); }',
        ["a"],
    ),
    "enum": ("void f() { probe(Tab.SHOP.title()); }", ["shop"]),
    "every constant": ("void f() { for (Tab t : Tab.values()) probe(t.title()); }", ["shop", "me"]),
    "cycle": ("String a = b; String b = a; void f() { probe(a); }", ["a"]),
    "recursion": ('String r() { return x ? r() : "end"; } void f() { probe(r()); }', ["end"]),
}
SUPPORT = {
    "Keys.java": 'interface Keys { String NAME = "name"; }',
    "Tab.java": """
        enum Tab { SHOP(R.string.shop), ME(R.string.me);
            private final int title;
            Tab(int title) { this.title = title; }
            int title() { return title; } }""",
}
KOTLIN_VALUES = {
    "template": ('const val P = "row"\nfun f(i: Int) { probe("${P}_$i") }', [f"row_{HOLE}"]),
    "apply": ("fun f() { probe(Intent().apply { action = a }) }", ["Intent"]),
    "let": ('fun f() { "a".let { probe(it) } }', ["a"]),
    "lazy": ("val target by lazy { Cart::class.java }\nfun f() { probe(target) }", ["Cart"]),
    "when": ('fun f() { probe(when (x) { 1 -> "a"\n else -> "b" }) }', ["a", "b"]),
    "default": ('fun f(a: Int, s: String = "d") { probe(s) }\nfun g() { f(a = 1) }', ["d"]),
    "extension": ('fun String.f() { probe(this) }\nfun g() { "a".f() }', ["a"]),
    "forEach": ('fun f() { listOf("a", "b").forEach { probe(it) } }', ["a", "b"]),
    "lambda": ('fun g(h: (String) -> Unit) { h("a") }\nfun f() { g { probe(it) } }', ["a"]),
    "sealed object": (
        "sealed class To(val route: String) {\n"
        ' object Cart : To("cart")\n object Me : To("me")\n}\n'
        "fun f() { probe(To.Cart.route) }",
        ["cart"],
    ),
    "data class": (
        'data class Row(val title: String)\nval other = Row("b")\n'
        'fun f() { probe(Row("a").title) }',
        ["a"],
    ),
}


@pytest.mark.parametrize(("members", "expected"), JAVA_VALUES.values(), ids=JAVA_VALUES)
def test_values_in_java(app_of, members, expected):
    found = probed(app_of({"Main.java": f"class Main {{ {members} }}", **SUPPORT}).code)
    assert [name for name in dict.fromkeys(found) if name != "r"] == expected


@pytest.mark.parametrize(("source", "expected"), KOTLIN_VALUES.values(), ids=KOTLIN_VALUES)
def test_values_in_kotlin(app_of, source, expected):
    assert probed(app_of({"Main.kt": f"\n{source}\n"}).code) == expected


HIERARCHY = {
    "Base.java": """
        import androidx.fragment.app.Fragment;
        abstract class Base extends Fragment {
            abstract int layout(); void f() { probe(layout()); } }""",
    "Cart.java": "class Cart extends Base { int layout() { return R.layout.cart; } }",
    "Me.kt": "\nclass Me : Base() {\n override fun layout() = R.layout.me\n}",
    "other/Base.java": "package org.Other; class Base {} class Stranger extends Base {}",
}


def test_classes_are_found_through_packages_and_languages(app_of):
    code = app_of(HIERARCHY).code
    base, me = code.class_named("org.shop.Base"), code.class_named("org.shop.Me")
    assert [cls.name for cls in code.subclasses(base)] == ["Cart", "Me"]
    assert [cls.name for cls in code.subclasses("Fragment")] == ["Base", "Cart", "Me"]
    assert len(code.ancestors(code.class_named("org.Other.Stranger"))) == 2
    assert code.library_bases(me) == ["androidx.fragment.app.Fragment"]
    assert code.callers(code.methods(me, "layout")[0]) == code.calls("layout")


def test_a_common_static_method_is_called_under_an_imported_alias(app_of):
    factory = "\nclass Page{} {{\n companion object {{\n fun make() = 1\n }}\n}}"
    files = {f"Page{number}.kt": factory.format(number) for number in range(14)}
    files["Use.kt"] = "\nimport org.shop.Page1 as First\nfun f() {\n First.make()\n Page2.make()\n}"
    code = app_of(files).code
    (make,) = code.methods(code.class_named("org.shop.Page1"), "make")
    assert [call.receiver.name for call in code.callers(make)] == ["First"]


def test_the_concrete_class_chooses_the_override(app_of):
    code = app_of(HIERARCHY).code
    argument = code.calls("probe")[0].arg(0)
    assert shown(code.values(argument)) == ["cart", "me"]
    assert shown(code.values(argument, Context(this=code.class_named("org.shop.Me")))) == ["me"]


def test_classes_that_extend_each_other_end(app_of):
    code = app_of({"A.java": "class A extends B {}", "B.java": "class B extends A {}"}).code
    assert [cls.name for cls in code.ancestors(code.class_named("org.shop.A"))] == ["A", "B"]


def test_an_object_is_followed_to_the_calls_made_on_it(app_of):
    source = """
        fun make() = Intent().apply { action = "a"; putExtra("k", 1) }
        fun Intent.mark() { addFlags(1) }
        fun f() { val intent = make(); intent.mark(); intent.also { it.setType("t") }; other.run() }
    """
    code = app_of({"Main.kt": source}).code
    uses = {site.name or site.children[0].name for site in code.calls_on(code.calls("Intent")[0])}
    assert uses == {"apply", "action", "putExtra", "mark", "addFlags", "also", "setType"}


def test_a_word_is_matched_whole(app_of):
    code = app_of({"A.java": "class A { int pay; }", "B.java": "class B { int payment; }"}).code
    assert [file.rpartition("/")[2] for file in code.files_naming("pay")] == ["A.java"]


@pytest.mark.parametrize("damage", [lambda data: data, lambda data: data[:-9], lambda data: b""])
def test_a_cache_gives_the_same_answer_in_any_state(app_of, tmp_path_factory, damage):
    folder = tmp_path_factory.mktemp("facts")
    first = app_of(HIERARCHY, folder)
    first.code.class_named("org.shop.Cart")  # its bodies stay unread
    first.store.save()
    entries = [path for path in folder.rglob("*") if path.is_file()]
    for path in entries:
        path.write_bytes(damage(path.read_bytes()))
    assert entries
    assert probed(app_of(HIERARCHY, folder).code) == ["cart", "me"]


def test_a_cache_follows_an_edit_and_may_be_unwritable(app_of, tmp_path_factory):
    blocked = tmp_path_factory.mktemp("facts") / "a file"
    blocked.touch()
    for folder in (blocked.parent, blocked):
        for text in ("one", "two"):
            app = app_of({"A.java": f'class A {{ {{ probe("{text}"); }} }}'}, folder)
            assert probed(app.code) == [text]
            app.store.save()


LONG = {
    "fields": "".join(f"val f{n} = f{n + 1}\n" for n in range(400)) + "fun f() { probe(f0) }",
    "methods": "".join(f"fun m{n}() = m{n + 1}()\n" for n in range(400))
    + "fun f() { probe(m0()) }",
    "chain": "fun f() { probe(Builder()" + ".setName(a)" * 140 + ") }",
    "locals": "fun f() { val a0 = A()\n"
    + "".join(f"val a{n + 1} = a{n}.next(a{n})\n" for n in range(400))
    + "probe(a400) }\nclass A {\n fun next(a: A) = " + "run { " * 45 + "a" + " }" * 45 + "\n}",
    "bases": "".join(f"open class C{n} : C{n + 1}()\n" for n in range(400))
    + "fun f() { probe(C0().x) }",
}  # fmt: skip


@pytest.mark.parametrize("source", LONG.values(), ids=LONG)
def test_a_very_long_trail_ends_with_an_answer(app_of, source):
    assert probed(app_of({"Main.kt": f"\n{source}\n"}).code)


def test_a_broken_body_spares_the_rest_of_its_class(app_of):
    source = """
        class Main {
            fun broken() {
                val = when ) { ( [
            }
            fun sound() {
                probe("kept")
            }
        }
    """
    app = app_of({"Main.kt": source})
    assert app.code.calls("probe")[0].owner.name == "Main"


def test_a_class_that_cannot_be_read_is_reported(app_of):
    app = app_of({"Main.kt": '\nfun ( { [ "class Main'})
    assert app.code.class_named("org.shop.Main") is None
    assert [problem.message for problem in app.problems] == ["has syntax that cannot be read"]
