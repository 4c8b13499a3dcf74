from hypothesis import given, settings
from hypothesis import strategies as st

from atg.explore.events import Follower
from atg.explore.schedule import SHORTEST, Schedule
from atg.explore.session import Arrival
from atg.explore.territory import Territory
from atg.model import Place
from atg.source.manifest import Activity, IntentFilter, Manifest

NAMES = "abcdef"
HERE = Place("AndroidManifest.xml", 1)
names = st.sampled_from(NAMES)


def territory(edges, startable):
    entries = {name: Activity(name, HERE) for name in ("a", *startable)}
    return Territory(tuple(NAMES), "a", frozenset(edges), frozenset(edges), entries)


@settings(derandomize=True, deadline=None, database=None)
@given(st.sets(st.tuples(names, names)), st.sets(names), st.sets(names), st.integers(1, 2000))
def test_every_share_is_spent_and_the_unseen_go_first(edges, startable, seen, budget):
    schedule = Schedule(territory(edges, startable), budget, 60)
    episodes = list(iter(lambda: schedule.next(seen), None))
    was_seen = [it.target in seen for it in episodes]
    assert was_seen == sorted(was_seen)
    for name in NAMES:
        spent = sum(it.seconds for it in episodes if it.target == name)
        assert -1e-6 < spent - schedule.shares[name] <= SHORTEST
        *before, last = schedule.starts(name)
        assert last == "a" and set(before) <= startable


def test_the_nearest_start_comes_first():
    schedule = Schedule(territory(["ab", "bc", "cd", "de"], "bce"), 60, 60)
    assert list(schedule.starts("e")) == ["e", "c", "b", "a"]


def test_an_alias_is_started_and_seen_as_its_target():
    home = IntentFilter(("android.intent.action.MAIN",), ("android.intent.category.LAUNCHER",), ())
    inner = Activity("p.Outer.Inner", HERE, attributes={"name": ".Outer$Inner"})
    alias = Activity("p.Icon", HERE, target="p.Main", filters=[home])
    activities = {"p.Main": Activity("p.Main", HERE), inner.name: inner}
    manifest = Manifest(activities=activities, aliases={"p.Icon": alias})
    assert Territory.of(manifest, []).entries == {"p.Main": alias}
    assert (
        Territory.of(manifest, [], as_root=True).entries[inner.name].runtime_name == "p.Outer$Inner"
    )
    log = "".join(
        f"  1.00{at}  1  2 I wm_set_resumed_activity: [0,{component},reason, with a comma]\n"
        for at, component in enumerate(["p/.Icon", "other/p.Main", "p/.Outer$Inner"])
    )
    assert list(Follower(manifest, "p", "0.000").follow(log)) == [
        Arrival(None, "p.Main", goes_back=True),
        Arrival(None, "p.Outer.Inner", goes_back=True),
    ]
