import pytest

FEATURE = """
    Feature: Shop
      Background:
        Given I tap "skip"

      @smoke
      Scenario Outline: Sign in
        When I enter "<password>"
        And I fill in
          | field | value |
          | city  | Oslo  |
        Then nobody wrote this step

        Examples:
          | password |
          | hunter2  |
"""
CUCUMBER = r"""
    import io.cucumber.java.en.*;
    public class Steps {
        @Given("I tap/press {string}")
        public void tap(String id) { driver.findElementById(id).click(); }

        @When("^I enter \"([^\"]*)\"$")
        public void enter(String text) { driver.findElementById("et").sendKeys(text); }

        @When("I fill in")
        public void fill(DataTable table) {
            for (Map<String, String> row : table.asMaps())
                driver.findElementById(row.get("field")).sendKeys(row.get("value"));
        }
    }
"""
BEHAVE = """
    from behave import given, when

    @given('I tap "{name}"')
    def step(context, name):
        context.driver.find_element("id", name).click()

    @when('I enter "{text}"')
    def step(context, text):
        context.driver.find_element("id", "et").send_keys(text)

    @when("I fill in")
    def step(context):
        for row in context.table:
            context.driver.find_element("id", row["field"]).send_keys(row["value"])
"""
PYTEST_BDD = """
    from pytest_bdd import given, parsers, scenarios, when

    scenarios("../features/shop.feature")

    @given(parsers.parse('I tap "{name}"'))
    def _(driver, name):
        driver.find_element("id", name).click()

    @when(parsers.re('I enter "(?P<text>.*)"'))
    def _(driver, text):
        driver.find_element("id", "et").send_keys(text)

    @when("I fill in")
    def _(driver, datatable):
        for field, value in datatable[1:]:
            driver.find_element("id", field).send_keys(value)
"""


@pytest.mark.parametrize(
    ("file", "glue", "named"),
    [
        ("src/Steps.java", CUCUMBER, "features/shop.feature"),
        ("features/steps/shop.py", BEHAVE, "features"),
        ("tests/test_shop.py", PYTEST_BDD, "tests/test_shop.py"),
    ],
    ids=["cucumber", "behave", "pytest-bdd"],
)
def test_steps_are_bound_to_their_definitions(read, spell, file, glue, named):
    (script,), problems = read({"features/shop.feature": FEATURE, file: glue}, named)
    assert (script.name, script.group, script.line, script.first_line) == ("Sign in", "Shop", 6, 5)
    assert spell(script.setup) == ["tap skip"]
    assert spell(script.operations) == ["type et =hunter2", "type city =Oslo"]
    assert [(each.line, each.is_secret) for each in script.operations] == [(7, True), (8, False)]
    assert script.operations[1].calls[0].title == "I fill in"
    assert (script.unfollowed, problems) == ((11,), [])
