"""From blocks that jump to each other to blocks that nest."""

from __future__ import annotations

from atg.apk.code.values import Block, Body, Test


def joins_of(body: Body) -> dict[Block, list[Block]]:
    """For each block, those in which its branches meet again, in order."""
    blocks = _without_chained_tests(body.blocks)
    ranks = {block: rank for rank, block in enumerate(blocks)}
    dominators: dict[Block, Block] = {}
    joins: dict[Block, list[Block]] = {}
    for block in blocks[1:]:
        common, *others = block.predecessors
        for other in others:
            while common is not other:
                if ranks[common] > ranks[other]:
                    common = dominators[common]
                else:
                    other = dominators[other]
        dominators[block] = common
        if others:
            joins.setdefault(common, []).append(block)
    return joins


def is_silent(block: Block) -> bool:
    """Whether none of its statements stands on a line of its own."""
    return all(statement.is_inlined for statement in block.statements)


def _without_chained_tests(blocks: list[Block]) -> list[Block]:
    """Two tests with an outcome in common become one, with `&&` or `||`."""
    gone = set()
    for block in reversed(blocks):
        while block.test and block.repeated is None and (second := _absorb(block, block.test)):
            gone.add(second)
    return [block for block in blocks if block not in gone]


def _absorb(block: Block, first: Test) -> Block | None:
    for side, second in enumerate(block.successors):
        shared = block.successors[1 - side]
        if not second.test or len(second.predecessors) > 1 or not is_silent(second):
            continue
        if second.successors.count(shared) != 1 or second.repeated is not None:
            continue
        position = second.successors.index(shared)
        deeper = second.successors[1 - position]
        # Each is turned so that it holds on the way to `deeper`.
        one = first.negated() if side else first
        two = second.test if position else second.test.negated()
        both = ["(", *one.holds, " && ", *two.holds, ")"]
        either = ["(", *one.fails, " || ", *two.fails, ")"]
        block.test = Test([*both], [*either], two.denies, two.affirms)
        block.successors = [deeper, shared]
        shared.predecessors.remove(second)
        deeper.predecessors[deeper.predecessors.index(second)] = block
        return second
    return None
