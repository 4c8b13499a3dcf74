import pytest

from atg.source.java import JavaReader
from atg.source.kotlin import KotlinReader

JAVA = """/* {licence} */ package org.shop;
// import org.old.Gone;
import org.lib.Cart; import static org.lib.Sums.total;
import org.lib.views.*;
class Main { String sample = \"\"\"
import org.lib.Quoted;
\"\"\"; }
"""
KOTLIN = """@file:Suppress("unused")
package org.shop
// import org.old.Gone
import org.lib.Basket as Cart
import org.lib.Sums.total
import org.lib.views.*
class Main
"""


@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("reader", "source", "cart", "line"),
    [(JavaReader, JAVA, "org.lib.Cart", 5), (KotlinReader, KOTLIN, "org.lib.Basket", 7)],
    ids=["java", "kotlin"],
)
def test_a_header_is_read_and_moves_no_line(reader, source, cart, line, mark, ending):
    facts = reader((mark + source.replace("\n", ending)).encode()).outline()
    assert facts.package == "org.shop"
    assert facts.imports == {"Cart": cart, "total": "org.lib.Sums.total"}
    assert facts.wildcards == ("org.lib.views",)
    assert [(cls.name, cls.line) for cls in facts.top.classes] == [("Main", line)]
    assert not facts.has_errors
