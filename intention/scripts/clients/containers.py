"""The lists, maps and streams of both languages."""

from intention.scripts import logic, operators
from intention.scripts.values import (
    UNKNOWN,
    Closure,
    Elements,
    Found,
    Items,
    Reading,
    Reference,
    Table,
    Term,
    contents,
    entry,
    known_text,
)
from intention.scripts.vocabulary import DECLINED, Invocation, is_driver, word

_MAX_RANGE = 20


@word("list tuple set sorted reversed iter copy deepcopy ArrayList LinkedList HashSet")
@word("unmodifiable_list unmodifiable_map copy_of stream")
def _copy(call: Invocation) -> object:
    given = call.arg(0)
    if call.key == "set" and call.owner:
        return DECLINED
    if isinstance(given, Table):
        return operators.table_of([given])
    if isinstance(given, Items):
        return Items(given.items[::-1] if call.key == "reversed" else given.items, given.name)
    if given is None and call.owner in {"", "util"}:
        return Items()
    return given if isinstance(given, Elements | Reading) else DECLINED


@word("dict HashMap LinkedHashMap TreeMap Hashtable OrderedDict SimpleNamespace JSONObject")
def _table(call: Invocation) -> object:
    given = call.arg(0)
    parts = given.items if isinstance(given, Items) else call.args[:1]
    return operators.table_of([*parts, Table(dict(call.keywords))])


@word("of as_list singleton_list singleton_map of_entries entry of_nullable arguments param")
def _literal(call: Invocation) -> object:
    if call.owner == "Optional":
        return call.arg(0)
    if call.owner == "Path" or (call.key == "param" and call.owner != "pytest"):
        return DECLINED
    if call.key == "ofentries":
        return operators.table_of(call.args)
    if call.key != "entry" and (call.owner.endswith("Map") or call.key == "singletonmap"):
        return Table(dict(zip(call.args[::2], call.args[1::2], strict=False)))
    return Items(tuple(call.args))


@word("empty_list empty_set")
def _empty(_: Invocation) -> object:
    return Items()


@word("builder")
def _map_builder(call: Invocation) -> object:
    return Table() if call.owner.endswith("Map") else DECLINED


@word("range")
def _range(call: Invocation) -> object:
    bounds = [bound for bound in call.args if type(bound) is int]
    if not bounds or len(bounds) != len(call.args) or len(bounds) > 3 or 0 in bounds[2:]:
        return UNKNOWN
    return Items(tuple(range(*bounds)[:_MAX_RANGE]))


@word("enumerate zip")
def _pair_up(call: Invocation) -> object:
    lists = [arg.items for arg in call.args if isinstance(arg, Items)]
    if call.key == "enumerate" and lists:
        start = call.arg(1, "start")
        pairs = enumerate(lists[0], start if isinstance(start, int) else 0)
        return Items(tuple(map(Items, pairs)))
    if lists and len(lists) == len(call.args):
        return Items(tuple(map(Items, zip(*lists, strict=False))))
    return call.as_term()


@word("len")
@word("size length", on=(Items, str, Table), is_property=True)
def _length(call: Invocation) -> object:
    given = call.arg(0) if call.key == "len" else call.receiver
    if isinstance(given, Table) and call.key != "len" and call.name in given.entries:
        return DECLINED
    claim = logic.claim_of(given)
    if isinstance(claim, Reading):
        is_text = isinstance(given, Reading) and not getattr(given.source, "any_of", None)
        return (
            claim.expecting(subject="length") if is_text else call.trace.read(claim.source, "count")
        )
    if isinstance(given, Items):
        return len(given.items)
    text = known_text(given)
    return UNKNOWN if text is None else len(text)


@word("next choice")
def _one_of(call: Invocation) -> object:
    given = call.arg(0)
    if isinstance(given, Elements):
        is_first = call.key == "next" and given.locator and not given.locator.text
        return given.member(0 if is_first else None)
    return operators.index(given, 0 if call.key == "next" else UNKNOWN) if call.args else DECLINED


@word("any all")
def _quantify(call: Invocation) -> object:
    given = call.arg(0)
    if call.owner:
        return DECLINED
    if not isinstance(given, Items):
        return logic.claim_of(given) or DECLINED
    truths = [logic.truth(item) for item in given.items]
    if claim := logic.combine(list(given.items), needs_all=call.key == "all"):
        return claim
    return UNKNOWN if None in truths else (all if call.key == "all" else any)(truths)


@word("append add add_all extend", on=Items)
def _append(call: Invocation) -> object:
    assert isinstance(call.receiver, Items)
    given = call.args[-1] if call.args else None
    is_many = call.key in {"addall", "extend"} and isinstance(given, Items)
    more = given.items if is_many and isinstance(given, Items) else (given,)
    items = (call.receiver.items + more)[: operators.MAX_ITEMS]
    call.run.heap.set(vars(call.receiver), "items", items)
    return call.receiver


@word("get pop", on=Items)
def _item(call: Invocation) -> object:
    return operators.index(call.receiver, call.arg(0) if call.args else -1)


@word("get pop get_property get_or_default get_string get_int get_capability path", on=Table)
@word("get_json_object get_as_json_object get_json_array opt_string getint getboolean", on=Table)
def _entry(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    if not call.args:
        return call.receiver
    default = call.arg(1, "default", "fallback")
    value = entry(call.receiver, call.args[0], default)
    if isinstance(value, Table) and value.is_open and isinstance(call.arg(1), str):
        return entry(value, call.args[1], call.keywords.get("fallback"))  # a section's option
    return value


@word("get_width get_height", on=Table)
def _dimension(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    return entry(call.receiver, call.key.removeprefix("get"), UNKNOWN)


@word("put set_property setdefault put_if_absent", on=Table)
def _put(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    key, entries = call.arg(0), call.receiver.entries
    if call.key in {"put", "setproperty"} or key not in entries:
        call.run.heap.set(entries, key, call.arg(1))
    return entries[key] if call.key == "setdefault" else call.receiver


@word("update put_all merge load_capabilities", on=Table)
def _update(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    more = operators.table_of([*call.args, Table(dict(call.keywords))])
    for key, value in more.entries.items():
        call.run.heap.set(call.receiver.entries, key, value)
    for flag in ("is_open", "is_partial"):
        if getattr(more, flag):
            call.run.heap.set(vars(call.receiver), flag, True)
    return call.receiver


@word("items entry_set keys key_set values", on=Table)
def _view(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    table = call.receiver
    if table.is_open and not table.entries:
        return UNKNOWN
    if call.key.startswith("key"):
        return Items(tuple(table.entries))
    if call.key == "values":
        return Items(tuple(entry(table, key) for key in table.entries))
    return Items(tuple(Items((key, entry(table, key))) for key in table.entries))


@word("get_key get_value", on=Items)
def _half(call: Invocation) -> object:
    return operators.index(call.receiver, int(call.key == "getvalue"))


@word("copy build", on=Table)
@word("stream collect to_list copy iterator to_array sorted distinct limit", on=(Items, Elements))
@word("as_fixed_iterable as_dynamic_iterable snapshot", on=Elements)
def _same(call: Invocation) -> object:
    return (
        operators.table_of([call.receiver]) if isinstance(call.receiver, Table) else call.receiver
    )


@word("if_present")
def _maybe_given(call: Invocation) -> object:
    """As in `contexts.findFirst().ifPresent(driver::context)`."""
    function = call.arg(0)
    is_drivers = isinstance(function, Reference) and is_driver(function.receiver)
    return call.call_back(function, UNKNOWN) if is_drivers else DECLINED


@word("for_each map filter any_match all_match none_match", on=(Items, Elements, Reading))
@word("if_present", on=Found)
def _stream(call: Invocation) -> object:
    source, function = call.receiver, call.arg(0)
    if not isinstance(function, Closure | Reference):
        return DECLINED
    if isinstance(source, Items):
        return _map_items(call, source, function)
    member = source if call.key == "ifpresent" else operators.any_member(source)
    start = len(call.trace)
    result = call.call_back(function, member)
    if call.key == "ifpresent":
        call.trace.doubt(start)
    if call.key == "foreach":
        call.trace.allow_empty(source, start)
    if call.key == "filter":
        logic.picks_member(result)
        return operators.list_of(member)
    return logic.negate(result) if call.key == "nonematch" else operators.list_of(result)


def _map_items(call: Invocation, source: Items, function: object) -> object:
    start = len(call.trace)
    results = []
    for item in contents(source):
        middle = len(call.trace)
        result = call.call_back(function, item)
        if call.key != "filter" or logic.truth(result) is not False:
            results.append(item if call.key == "filter" else result)
        if middle > start:
            call.trace.fold_pass(start, middle)
            break
    return Items(tuple(results)) if call.key in {"map", "filter"} else UNKNOWN


@word("find_first find_any", on=Items)
def _first(call: Invocation) -> object:
    return operators.index(call.receiver, 0)


@word("partial")
def _partial(call: Invocation) -> object:
    return Reference(call.arg(0), "__call__", tuple(call.args[1:]))


@word("ThreadLocal InheritableThreadLocal AtomicReference with_initial")
def _cell(call: Invocation) -> object:
    given = call.arg(0)
    value = call.call_back(given) if isinstance(given, Closure | Reference) else given
    return Cell({"value": Term("value", is_unset=True) if value is None else value})


class Cell:
    """A holder of one value."""

    def __init__(self, variables: dict[object, object]) -> None:
        self.variables = variables


@word("get set", on=Cell)
def _access_cell(call: Invocation) -> object:
    assert isinstance(call.receiver, Cell)
    if call.args:
        call.run.heap.set(call.receiver.variables, "value", call.args[0])
    return call.receiver.variables["value"]


@word("field Field")
def _dataclass_field(call: Invocation) -> object:
    if call.owner not in {"", "dataclasses", "pydantic"}:
        return DECLINED
    if factory := call.keywords.get("default_factory"):
        return call.call_back(factory)
    return call.arg(0, "default") if call.args or "default" in call.keywords else DECLINED
