import pytest

BASE = """
    package shop;
    import io.appium.java_client.android.AndroidDriver;

    public abstract class Base {
        static final String PREFIX = "org.shop:id/";
        protected AndroidDriver driver;

        @BeforeEach
        public void start() {
            DesiredCapabilities caps = new DesiredCapabilities();
            caps.setCapability(AndroidMobileCapabilityType.APP_PACKAGE, "org.shop");
            driver = new AndroidDriver(url, caps);
            tap("skip");
        }

        WebElement find(String id) { return driver.findElement(By.id(id)); }
        void tap(String id) { tap(By.id(id)); }
        void tap(By by) { wait.until(ExpectedConditions.elementToBeClickable(by)).click(); }
    }
"""


def suite(body, members=""):
    method = f"@Test\nvoid buys() {{\n{body}\n}}"
    test = f"package shop;\nclass ShopTest extends Base {{\n{method}\n{members}}}"
    return {"src/shop/Base.java": BASE, "src/shop/ShopTest.java": test}


CASES = {
    "strings": (
        'tap(PREFIX + "pay"); tap(String.format("row_%d", 2)); tap("a_{N}".replace("{N}", "b"));',
        ["tap org.shop:id/pay", "tap row_2", "tap a_b"],
    ),
    "a list by index": ('driver.findElementsById("row").get(1).click();', ["tap row[1]"]),
    "a list by text": (
        """List<WebElement> rows = driver.findElements(By.id("row"));
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).getText().equals("Milk")) { rows.get(i).click(); break; }
        }""",
        ["tap row[Milk]"],
    ),
    "a stream": (
        'driver.findElements(By.id("row")).stream().filter(r -> r.getText().contains("Tea"))'
        ".findFirst().orElseThrow().click();",
        ["tap row[Tea]"],
    ),
    "assertions": (
        """assertEquals("wrong total", "$9", find("total").getText());
        Assert.assertFalse(find("pay").isEnabled(), "still enabled");
        assertThat(find("hello").getText()).as("greeting").contains("Bob");
        assertThat(find("name").getText(), is(not(equalTo("Al"))));
        assertTrue(driver.findElements(By.id("error")).isEmpty());
        assertThrows(NoSuchElementException.class, () -> find("gone"));""",
        [
            "check total text is $9",
            "check pay not enabled",
            "check hello text contains Bob",
            "check name not text is Al",
            "check error not shown",
            "check gone not shown",
        ],
    ),
    "counted waits": (
        'wait.until(ExpectedConditions.numberOfElementsToBeMoreThan(By.id("row"), 0));',
        ["check row shown"],
    ),
    "a platform switch": (
        'switch (System.getenv("OS")) { case "ios": tap("a"); break; case "android": tap("b"); }'
        'tap(driver instanceof IOSDriver ? "c" : "d");',
        ["tap b", "tap d"],
    ),
    "keys": (
        "driver.pressKey(new KeyEvent(AndroidKey.BACK)); driver.navigate().back();"
        'find("query").sendKeys("tea", Keys.ENTER);',
        ["back", "back", "type query =tea", "key query =enter"],
    ),
    "a W3C swipe": (
        """Dimension size = driver.manage().window().getSize();
        Sequence swipe = new Sequence(finger, 1);
        swipe.addAction(finger.createPointerMove(Duration.ZERO, origin, 9, size.height / 4));
        swipe.addAction(finger.createPointerDown(0));
        swipe.addAction(finger.createPointerMove(Duration.ofMillis(600), origin, 9, size.height));
        swipe.addAction(finger.createPointerUp(0));
        driver.perform(List.of(swipe));""",
        ["swipe =down"],
    ),
    "a touch action": (
        'new TouchAction<>(driver).longPress(longPressOptions().withElement(element(find("row"))))'
        ".release().perform();",
        ["long_press row"],
    ),
    "Selenide": (
        '$$(By.id("row")).findBy(text("Tea")).click(); $(By.id("name")).setValue("Bob");'
        '$(By.id("error")).shouldNotBe(Condition.visible);',
        ["tap row[Tea]", "type name =Bob", "check error not shown"],
    ),
    "Serenity": (
        'Target name = Target.the("name").located(By.id("name"));'
        'actor.attemptsTo(Enter.theValue("Bob").into(name), Click.on(By.id("ok")));',
        ["type name =Bob", "tap ok"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_idiom(steps, body, expected):
    assert steps(suite(body)) == expected


@pytest.mark.parametrize(("given", "is_session"), [("url, caps", True), ("url", False)])
def test_any_driver_class_that_is_given_the_app_starts_a_session(read, given, is_session):
    base = BASE.replace("new AndroidDriver(url, caps)", f"new FarmDriver({given})")
    (script,), _ = read(suite('tap("pay");') | {"src/shop/Base.java": base})
    assert script.has_own_session is is_session
    assert script.capabilities == ({"appPackage": "org.shop"} if is_session else {})


def test_inherited_set_up(read, spell):
    (script,), _ = read(suite('tap("pay");'))
    assert (script.name, script.group, script.line, script.first_line) == ("buys", "ShopTest", 4, 3)
    assert spell(script.setup) == ["tap skip"]
    assert script.capabilities == {"appPackage": "org.shop"}
    assert script.has_own_session


def test_a_step_lambda_gives_its_lines_and_title(read):
    (script,), _ = read(suite('step("Pay", () -> {\ntap("a");\ntap("b");\n});'))
    assert [(each.line, each.calls[0].title) for each in script.operations] == [
        (6, "Pay"),
        (7, "Pay"),
    ]


def test_page_factory_singleton(steps):
    page = """
        package shop;
        public class Cart {
            private static Cart instance;
            @iOSXCUITFindBy(id = "other") @AndroidFindBy(accessibility = "Pay") WebElement pay;
            @FindBy(how = How.ID, using = "row") List<WebElement> rows;
            @AndroidFindBy(id = "tip") WebElement tip;

            static Cart get() {
                if (instance == null) instance = new Cart();
                return instance;
            }
            boolean hasTip() {
                try { tip.isDisplayed(); return true; } catch (Exception e) { return false; }
            }
            Cart open() { if (hasTip()) tip.click(); rows.get(0).click(); return this; }
            void pay() { pay.click(); }
        }
    """
    files = suite("Cart.get().open().pay();") | {"src/shop/Cart.java": page}
    assert steps(files) == ["tap? tip", "tap row[0]", "tap Pay"]


def test_an_injected_abstract_page_is_its_android_subclass(steps):
    files = suite("home.open();", "@Inject Home home;") | {
        "src/shop/Home.java": "package shop; abstract class Home { static String MENU;"
        ' void open() { driver.findElementById(MENU.split(":", 2)[1]).click(); } }',
        "src/shop/AndroidHome.java": "package shop;"
        ' class AndroidHome extends Home { static { MENU = "id:menu"; } }',
    }
    assert steps(files) == ["tap menu"]


def test_data_provider_and_properties(read, spell):
    source = """
        public class Search {
            Properties ids = new Properties();

            @BeforeClass
            public void load() { ids.load(new FileInputStream(dir + "/ids.properties")); }

            @DataProvider(name = "codes")
            Object[][] data() { return new Object[][] {{"1234"}, {"9"}}; }

            @Test(dataProvider = "codes", description = "Unlock")
            public void unlocks(String pin) {
                driver.findElementById(ids.getProperty("lock.field")).sendKeys(pin);
            }
        }
    """
    (script,), _ = read({"Search.java": source, "res/ids.properties": "# ids\nlock.field = et1"})
    assert spell(script.operations) == ["type et1 =1234"]
    assert (script.title, script.operations[0].is_secret) == ("Unlock", True)
    assert script.files == ("Search.java", "res/ids.properties")


def test_what_a_server_client_returns_is_unknown(steps):
    client = 'package shop; import okhttp3.Request; class Api { String user() { return "a"; } }'
    files = suite('find("name").sendKeys(new Api().user());') | {"src/shop/Api.java": client}
    assert steps(files) == ["type name =*"]
