import json

import pytest
from pytest_atg_intent.cli import main

HOME = """public class Home extends Activity {
  protected void onCreate(Bundle state) {
    setContentView(R.layout.home);
    findViewById(R.id.pay).setOnClickListener(v -> startActivity(new Intent(this, Pay.class)));
  }
  public static class Pay extends Activity {}
}"""
LAYOUT = r'<Button NS android:id="@+id/pay" android:text="Pay \&quot;now\&quot; |&lt; 5"/>'


@pytest.fixture
def graph(project, capsys):
    app = project(["Home", "Home$Pay"], {"Home.java": HOME, "layout/home.xml": LAYOUT})

    def run(*options):
        assert main(["graph", "--app", str(app), "--no-predict", *options]) == 0
        return capsys.readouterr().out

    return run


def test_json_gives_both_levels_with_evidence(graph):
    document = json.loads(graph("--format", "json"))
    edge = {"source": "static", "probability": 1.0}
    assert document["version"] == 1
    assert document["activity_transitions"] == [
        {"from": "org.shop.Home", "to": "org.shop.Home$Pay", "kind": "launch", **edge},
        {"from": "org.shop.Home$Pay", "to": "org.shop.Home", "kind": "return", **edge},
    ]
    launch = document["transitions"][0]
    assert launch["trigger"]["id"] == "pay"
    assert launch["place"] == {"file": "src/org/shop/Home.java", "line": 5}


@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("text", '  opens Home.Pay  [Pay "now" |< 5]  src/org/shop/Home.java:5'),
        ("dot", r'"org.shop.Home" -> "org.shop.Home.Pay" [label="Pay \"now\" |< 5", style=solid'),
        ("mermaid", 's0 -->|"Pay #34;now#34; #124;#60; 5"| s1'),
    ],
)
def test_the_apps_words_are_escaped(graph, form, line):
    assert line in graph("--format", form)


def test_a_server_needs_a_model(capsys):
    assert main(["graph", "--llm-url", "http://127.0.0.1:9"]) == 2
    assert "--llm-model" in capsys.readouterr().err
