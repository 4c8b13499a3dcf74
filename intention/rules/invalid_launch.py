"""A package or an activity that the driver cannot start."""

from collections.abc import Iterator

from atg.model import HOLE
from atg.source.manifest import Activity
from atg.source.project import Project
from intention.locators.values import is_system_package
from intention.model import Action, Evidence, Severity, Step, Test

from .phrases import listed
from .review import Review
from .rule import Fault, Rule

HELP = """\
The appPackage or appActivity capability, or a call that starts an activity, names something that \
cannot be started.

The activity must be in the manifest, and exported unless adb runs as root. The package must be \
that of some build of the app. The packages of Android's own apps are not checked.

Start the launcher that the finding names, or export the activity in a test build.\
"""


def _find(test: Test, review: Review) -> Iterator[Fault]:
    if not review.is_comparable and not review.app.project.foreign_toolkit:
        return
    capabilities = test.script.capabilities
    running = capabilities.get("appPackage")
    launches: list[tuple[Step | None, str | None, str | None]] = [
        (None, running, capabilities.get("appActivity"))
    ]
    launches += [
        (step, step.operation.package or running, step.operation.content)
        for step in (*test.setup, *test.steps)
        if step.operation.action is Action.LAUNCH
        and (step.operation.package or step.operation.content)
    ]
    for step, package, activity in launches:
        if step and review.now.is_sibling(package, test.script):
            continue
        if package and (step is None or package != running):
            yield from _unknown_package(step, package, review)
        is_ours = package is None or review.now.inventory.is_own_package(package)
        if is_ours and activity and not {HOLE, "*"} & {*activity}:
            # With noReset, the driver leaves an app that is already running where it is.
            is_left = capabilities.get("noReset") == "true"
            may_be_skipped = step is None and (is_left or capabilities.get("autoLaunch") == "false")
            yield from _unstartable(step, package, activity, may_be_skipped, review)


def _unknown_package(step: Step | None, package: str, review: Review) -> Iterator[Fault]:
    project = review.app.project
    is_variant = review.now.inventory.is_own_package(package)
    scripts = (it.script.source for it in project.modules if it.script)
    is_built = package in project.application_ids or any(
        f'{package}"' in it.replace("'", '"') for it in scripts
    )
    if is_built or is_system_package(package):
        return
    # A test may visit another app, but its session should begin in this one.
    if is_variant or step is None:
        severity = Severity.ERROR if is_variant else Severity.WARNING
        severity = severity if project.are_application_ids_certain else Severity.NOTE
        known = listed((f"`{it}`" for it in project.application_ids), most=6)
        yield Fault(step, severity, f"no build of the app has the package `{package}`").fixed(
            f"use {known}"
        )


def _unstartable(
    step: Step | None, package: str | None, written: str, may_be_skipped: bool, review: Review
) -> Iterator[Fault]:
    project = review.app.project
    name = written.strip().rpartition("/")[2].replace("$", ".")
    declared = {**project.manifest.activities, **project.manifest.aliases}
    packages = (package or "", *project.application_ids, project.namespace)
    spellings = [name, *(f"{it}.{name.lstrip('.')}" for it in packages)]
    activity = next((declared[it] for it in spellings if it in declared), None)
    if activity and not activity.is_exported:
        severity = Severity.NOTE if may_be_skipped else Severity.ERROR
        evidence = (Evidence(activity.place, "declared without being exported"),)
        fault = Fault(
            step, severity, f"the activity `{written}` is not exported", evidence=evidence
        )
        yield _naming_launcher(fault, project)
    elif activity is None:
        is_relative = name.startswith(".") or "." not in name
        is_own = is_relative or review.now.inventory.is_own_package(name.rpartition(".")[0])
        # A library's manifest may add activities of its own, and so may one that was not read.
        unknown = review.now.inventory.libraries.unknown
        is_named_after_one = any(name.startswith(f"{it.partition(':')[0]}.") for it in unknown)
        is_proved = (is_own and not is_named_after_one) or not unknown
        severity = Severity.ERROR if is_proved else Severity.NOTE
        fault = Fault(step, severity, f"the manifest has no activity `{written}`")
        moved = [
            it for it in declared.values() if _short(it.name) == _short(name) and it.is_exported
        ]
        yield fault.fixed(f"use `{moved[0].name}`") if moved else _naming_launcher(fault, project)


def _short(name: str) -> str:
    return name.rpartition(".")[2]


def _naming_launcher(fault: Fault, project: Project) -> Fault:
    manifest = project.manifest
    entries: list[Activity] = [*manifest.launchers, *manifest.aliases.values()]
    launcher = next((it for it in entries if it.is_launcher), None)
    if launcher is None:
        return fault
    return fault.fixed(
        f"start the launcher, `{launcher.name}`", Evidence(launcher.place, "the launcher")
    )


RULE = Rule(
    "invalid-launch", "The package or activity to start is unknown or not exported", HELP, _find
)
