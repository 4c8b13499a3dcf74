"""Compilers move the initialisers of fields into constructors. This takes them out again."""

from collections import Counter

from atg.apk.code.values import Array, Body, Merge, Parameter, Store, Value


def take_initialisers(body: Body, owner: str) -> dict[str, Value]:
    """The class's fields that a constructor sets once, first thing, to something of its own."""
    stores = [it for block in body.blocks for it in block.statements if isinstance(it, Store)]
    counts = Counter(store.field for store in stores)
    first = next((block for block in body.blocks if block.statements), body.blocks[0])
    found = {}
    for store in stores:
        is_single = store.field.owner == owner and counts[store.field] == 1
        if is_single and store.block is first and _stands_alone(store):
            first.statements.remove(store)
            found[store.field.name] = store.value
    return found


def _stands_alone(statement: Value) -> bool:
    parts = statement.elements if isinstance(statement, Array) else statement.parts
    return all(
        not isinstance(part, Parameter | Merge)
        and (part.block is None or part.is_inlined)
        and _stands_alone(part)
        for part in parts
        if isinstance(part, Value)
    )
