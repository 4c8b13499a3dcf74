import pytest
from android import ANDROID, LAUNCHER

from atg.errors import InputError
from atg.source.project import Project


def manifest(body="", package=""):
    named = f'package="{package}"' if package else ""
    tools = 'xmlns:tools="http://schemas.android.com/tools"'
    return f"<manifest {ANDROID} {tools} {named}><application>{body}</application></manifest>"


def launching(package=""):
    return manifest(f'<activity android:name=".Main">{LAUNCHER}</activity>', package)


def with_script(write, script, name="build.gradle", **files):
    files |= {"settings.gradle": "", f"app/{name}": script}
    return Project.load(write(files | {"app/src/main/AndroidManifest.xml": launching("org.shop")}))


@pytest.fixture
def repository(write):
    return write(
        {
            "settings.gradle.kts": "",
            "app/build.gradle.kts": """
                plugins { alias(libs.plugins.android.application) }
                android { namespace = "org.shop" }
                dependencies { implementation(projects.core.uiKit) }
                """,
            "app/src/main/AndroidManifest.xml": launching(),
            "app/src/main/java/org/shop/build/Main.kt": "",
            "app/src/paid/java/Paid.java": "",
            "app/src/test/java/Unit.java": "",
            "app/src/androidTestPaid/java/Device.java": "",
            "app/build/generated/src/main/java/R.java": "",
            "core/ui-kit/build.gradle": """
                apply plugin: 'com.android.library'
                android { namespace 'org.kit' }
                dependencies { api project(':model') }
                """,
            "core/ui-kit/src/main/AndroidManifest.xml": manifest('<activity android:name="Pick"/>'),
            "core/ui-kit/src/main/java/Pick.java": "",
            "model/build.gradle": "",
            "model/src/main/kotlin/Item.kt": "",
            "watch/build.gradle": "apply plugin: 'com.android.application'",
            "watch/src/main/AndroidManifest.xml": launching("org.watch"),
            "watch/src/main/java/Watch.java": "",
            "node_modules/x/src/main/AndroidManifest.xml": launching("org.x"),
        }
    )


def test_a_repository_gives_its_app_and_the_modules_built_into_it(repository):
    project = Project.load(repository)
    assert project.code_files == (
        "app/src/main/java/org/shop/build/Main.kt",
        "app/src/paid/java/Paid.java",
        "core/ui-kit/src/main/java/Pick.java",
        "model/src/main/kotlin/Item.kt",
    )
    assert list(project.manifest.activities) == ["org.shop.Main", "org.kit.Pick"]


def test_a_module_brings_its_siblings(repository):
    assert "../model/src/main/kotlin/Item.kt" in Project.load(repository / "app").code_files
    assert Project.load(repository / "watch").code_files == ("src/main/java/Watch.java",)


def test_the_old_layout_needs_no_gradle(write):
    root = write({"AndroidManifest.xml": launching("org.old"), "src/A.java": "", "gen/R.java": ""})
    (root / "src" / "loop").symlink_to(root / "src")
    project = Project.load(root)
    assert project.code_files == ("src/A.java",)
    assert project.application_ids == ("org.old",)
    assert not project.are_application_ids_certain


def test_a_build_may_lie_under_a_folder_named_src(write):
    root = write({"src/android/app/src/main/AndroidManifest.xml": launching("org.shop")})
    assert Project.load(root).application_ids == ("org.shop",)


def test_folders_named_in_source_sets_are_read(write):
    script = """android { sourceSets {
        main { java.srcDirs = ['code'] }
        test { java.srcDirs = ['checks'] }
    } }"""
    project = with_script(write, script, **{"app/code/A.java": "", "app/checks/B.java": ""})
    assert project.code_files == ("app/code/A.java",)


@pytest.mark.parametrize("name", ["missing", "notes.txt", "."])
def test_a_path_with_no_app_is_refused(write, name):
    with pytest.raises(InputError):
        Project.load(write({"notes.txt": ""}) / name)


def test_each_variant_has_its_application_id(write):
    script = """
        def base = "org.store"
        android {
            defaultConfig { applicationId "${base}" } // applicationId "org.comment"
            buildTypes { debug { applicationIdSuffix ".debug" } }
            productFlavors {
                free { dimension "price" }
                paid { dimension "price"; applicationIdSuffix "paid" }
            }
        }"""
    project = with_script(write, script)
    assert project.application_ids == (
        "org.store",
        "org.store.debug",
        "org.store.paid",
        "org.store.paid.debug",
    )
    assert project.are_application_ids_certain


def test_an_id_that_gradle_computes_is_not_certain(write):
    project = with_script(write, 'android { defaultConfig { applicationId = pick("x") } }')
    assert project.application_ids == ("org.shop",)
    assert not project.are_application_ids_certain


def test_a_build_plugin_may_add_ids_and_libraries(write):
    plugin = 'applicationIdSuffix = ".demo"; add("implementation", kit)'
    project = with_script(write, "", **{"build-logic/convention/src/main/Flavours.kt": plugin})
    assert not project.are_application_ids_certain
    assert not project.are_dependencies_certain


def test_version_catalogs_give_ids_and_dependencies(write):
    catalog = """
        [versions]
        app-id = "org.store"
        [libraries]
        ui-material = { module = "com.google.android.material:material", version = "1" }
        json = { group = "org.json", name = "json" }
        [bundles]
        data = ["json"]
        """
    script = """
        android { defaultConfig { applicationId = libs.versions.app.id.get() } }
        dependencies {
            implementation(libs.ui.material)
            "paidImplementation"(libs.bundles.data)
            api("org.jsoup:jsoup:$version") { exclude(group = "x") }
            testImplementation("junit:junit:4")
        }"""
    files = {"gradle/libs.versions.toml": catalog}
    project = with_script(write, script, "build.gradle.kts", **files)
    assert project.application_ids == ("org.store",)
    assert project.dependencies == (
        "com.google.android.material:material",
        "org.json:json",
        "org.jsoup:jsoup",
    )
    assert project.are_dependencies_certain


def test_react_native_is_recognised(write):
    assert (
        with_script(write, 'apply plugin: "com.facebook.react"').foreign_toolkit == "React Native"
    )


def test_manifests_are_merged(write):
    main = f"""
        <activity android:name=".Home" android:noHistory="true"/>
        <activity-alias android:name=".Icon" android:targetActivity=".Home">
            {LAUNCHER}</activity-alias>
        <activity android:name=".Edit$Inner" android:parentActivityName="Home"/>
        <activity android:name="org.kit.Gone" tools:node="remove"/>"""
    files = {
        "app/src/main/AndroidManifest.xml": manifest(main, "org.shop"),
        "app/src/paid/AndroidManifest.xml": manifest(
            '<activity android:name=".Home" android:label="Paid"/>'
        ),
        "app/src/trial/AndroidManifest.xml": "<manifest",
        "kit/src/main/AndroidManifest.xml": manifest('<activity android:name=".Gone"/>', "org.kit"),
    }
    project = Project.load(write(files))
    home, inner = project.manifest.activities.values()
    assert project.manifest.launchers == [home]
    assert project.manifest.activity("org.shop.Icon") is home
    assert (home.label, home.has_no_history, home.is_exported) == ("Paid", True, False)
    assert (inner.name, inner.parent) == ("org.shop.Edit.Inner", "org.shop.Home")
    assert [problem.file for problem in project.problems] == ["app/src/trial/AndroidManifest.xml"]
