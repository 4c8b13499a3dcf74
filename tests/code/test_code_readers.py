from collections import Counter
from pathlib import Path

import javalang
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atg.source import facts
from atg.source.java import JavaReader
from atg.source.kotlin import KotlinReader

JAVA = r"""
package org.shop;
import android.view.*;
import static org.shop.Keys.TOTAL;

public class Cart<T> extends Base<T> implements View.OnClickListener, Runnable {
    @BindView(R.id.pay) Button pay, other = null;
    enum Step { ONE(1) { void go() { first(); } }, TWO(2); Step(int n) {} void go() {} }
    static { load("caf\u00e9"); }
    Cart(int... sizes) { super(size()); }
    @Override public void onClick(View v) {
        switch (v.getId()) { case R.id.pay: case R.id.buy: pay(); break; default: idle(); }
        for (Item item : items()) { try { item.save(); } catch (Exception e) { log(e); } }
        post(new Runnable() { public void run() { ((Cart) owner()).close(ok ? a() : b()); } });
        each(item -> item.open(), this::close); // noted()
    }
}
"""
KOTLIN = """
package org.shop
import a.b.Long as Short

@OptIn(Api::class)
@Composable
fun Row.Price(amount: Int = 1, onPay: () -> Unit) { Text("$amount of ${cart.size}") }

class Cart(private val owner: User) : Base(R.layout.cart), Listener {
    val total: Int get() = items.sum()
    companion object { const val KEY = "cart" }
    fun open() = when (val id = item.itemId) { R.id.pay, R.id.buy -> pay(now = true) { done() } }
}
"""


def read(reader):
    file = reader.outline()
    classes = [file.top]
    for cls in classes:
        classes += cls.classes
        for method in cls.methods:
            method.defer(reader.body_at)
    return file


def nodes(file, kind):
    return [node for node in file.top.walk() if isinstance(node, kind)]


def kotlin_statement(text):
    return read(KotlinReader(f"fun f() {{\n{text}\n}}".encode())).top.methods[0].body.statements[0]


EXAMPLES = sorted((Path(__file__).parents[2] / "examples").rglob("*.java"))


@pytest.mark.parametrize("source", [JAVA, *(path.read_text("utf-8") for path in EXAMPLES)], ids=len)
def test_java_facts_agree_with_javalang(source):
    file, tree = read(JavaReader(source.encode())), javalang.parse.parse(source)
    kinds = javalang.tree

    def names(*wanted, key="name"):
        return Counter(getattr(node, key) for _, node in tree if isinstance(node, wanted))

    calls = Counter(call.name for call in nodes(file, facts.Call) if not call.constructs)
    methods = Counter(m.name for m in nodes(file, facts.Method) if m.name != facts.CONSTRUCTOR)
    assert file.package == tree.package.name
    assert methods == names(kinds.MethodDeclaration)
    # javalang loses the calls on a cast in parentheses, so it may have fewer.
    assert calls >= names(kinds.MethodInvocation, kinds.SuperMethodInvocation, key="member")
    assert Counter(c.name for c in nodes(file, facts.Class) if c.name) == names(
        kinds.TypeDeclaration
    )


def test_java_declarations():
    file = read(JavaReader(JAVA.encode()))
    cart = file.top.classes[0]
    assert (file.imports, file.wildcards) == ({"TOTAL": "org.shop.Keys.TOTAL"}, ("android.view",))
    assert cart.supertypes == ("Base<T>", "View.OnClickListener", "Runnable")
    assert [field.annotations[0].args[0].name for field in cart.fields] == ["pay", "pay"]
    assert [len(case.labels) for case in nodes(file, facts.Case)] == [2, 0]
    assert "café" in [literal.value for literal in nodes(file, facts.Literal)]


def test_kotlin_declarations():
    file = read(KotlinReader(KOTLIN.encode()))
    price, cart = file.top.methods[0], file.top.classes[0]
    assert file.imports == {"Short": "a.b.Long"}
    assert (price.extends, [mark.name for mark in price.annotations][-1]) == ("Row", "Composable")
    assert [field.name for field in cart.fields] == ["owner", "total"]
    assert cart.classes[0].fields[0].value.value == "cart"
    assert cart.methods[0].body.statements[0].args[0].name == "cart"
    pay = next(call for call in nodes(file, facts.Call) if call.name == "pay")
    assert (pay.arg(None, "now").value, type(pay.arg(-1))) == (True, facts.Lambda)


def test_a_kotlin_call_with_a_type_argument_is_no_comparison():
    outer = kotlin_statement("view.findViewById<Button>(R.id.pay).setOnClickListener { pay() }")
    found = outer.receiver
    assert (outer.name, found.name) == ("setOnClickListener", "findViewById")
    assert (found.type_args, found.args[0].name) == (("Button",), "pay")
    assert kotlin_statement("a < b").op == "<"


@pytest.mark.parametrize(
    "source",
    [
        "@Composable\nprivate fun Till() {\n    Pay {\n        Text(total)\n    }\n}\n",
        "@Preview(\n    name = x,\n)\n@Composable\ninternal fun Till() {\n    Pay()\n}\n",
        "@Composable\nfun Till(content: @Composable (RowScope.() -> Unit)) {\n    content()\n}\n",
        "@Serializable\ndata object Till\n",
        "class Till(\n    val rows: Map<\n        Int, Row,\n    >,\n)\n",
        "fun Till() = when (a) {\n    is Paid if (a.all) -> close()\n    else -> open()\n}\n",
    ],
)
def test_valid_kotlin_that_the_grammar_misreads_keeps_its_declaration(source):
    read = KotlinReader(source.encode()).outline()
    line = source[: source.index("Till")].count("\n") + 1
    assert [(it.name, it.line) for it in read.top.parts()] == [("Till", line)]
    assert not read.has_errors


def test_a_kotlin_negation_covers_the_whole_chain():
    negation = kotlin_statement("!cart.items.isEmpty()")
    assert (negation.op, negation.operands[0].name) == ("!", "isEmpty")


@pytest.mark.parametrize(("reader", "source"), [(JavaReader, JAVA), (KotlinReader, KOTLIN)])
def test_a_bom_and_crlf_change_nothing(reader, source):
    def summary(content):
        file = read(reader(content))
        return file.package, [(type(n), n.line, getattr(n, "name", "")) for n in file.top.walk()]

    assert summary(source.replace("\n", "\r\n").encode("utf-8-sig")) == summary(source.encode())


@pytest.mark.parametrize(
    ("reader", "frame", "opening", "closing"),
    [
        (JavaReader, "class A { int f() { return %s; } void h() {} }", "g(", ")"),
        (KotlinReader, "fun f() = %s\nfun h() {}", "g(", ")"),
        (KotlinReader, "fun f() = %s\nfun h() {}", "g { ", " }"),
    ],
)
def test_nesting_past_the_limit_is_left_out(reader, frame, opening, closing):
    file = read(reader((frame % (opening * 1000 + closing * 1000)).encode()))
    assert [method.name for method in nodes(file, facts.Method)] == ["f", "h"]
    assert "too deep" in [node.op for node in nodes(file, facts.Op)]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([(JavaReader, JAVA), (KotlinReader, KOTLIN)]),
    st.lists(st.tuples(st.integers(0, 800), st.integers(0, 30), st.binary(max_size=3)), max_size=4),
)
def test_damaged_files_still_give_facts(language, edits):
    reader, source = language[0], language[1].encode()
    for start, length, inserted in edits:
        source = source[:start] + inserted + source[start + length :]
    assert all(node.line >= 1 for node in read(reader(source)).top.walk())
