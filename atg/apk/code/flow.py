"""Taking a machine through a method's basic blocks, and merging registers where they meet."""

from __future__ import annotations

from collections import defaultdict

from atg.apk.code.branches import branch
from atg.apk.code.bytecode import WRITING, Code, Run
from atg.apk.code.machine import Machine
from atg.apk.code.values import Block, Body, Merge, Number, Value

_Arrival = tuple[Block, dict[int, Value]]


class Flow:
    """A loop's body is taken once, with a local for each register that it changes."""

    def __init__(self, machine: Machine, code: Code) -> None:
        self._machine = machine
        self._runs = code.runs
        self._ranks = {address: rank for rank, address in enumerate(code.runs)}
        self._body = Body([machine.block])
        self._blocks: dict[int, Block] = {}
        self._arrivals: dict[int, list[_Arrival]] = {}
        self._carried: dict[int, dict[int, Merge]] = {}  # by the address of the loop's head
        self._loops = _loops(code.runs, self._ranks)

    def body(self) -> Body:
        self._go_to(0, -1)
        for rank, (address, run) in enumerate(self._runs.items()):
            if address not in self._arrivals:
                continue
            self._enter(address)
            self._machine.run(run.instructions)
            last, successors = run.instructions[-1], run.successors
            if last[0] in ("return", "throw"):
                self._machine.end(last)
            elif last[0] == "try":
                self._machine.block.is_try = True
            elif last[0] in ("if", "switch"):
                successors = branch(self._machine, last, successors)
                self._mark_loop(address, successors)
            for successor in successors:
                self._go_to(successor, rank)
        return self._body

    def _mark_loop(self, head: int, successors: list[int]) -> None:
        stays = [it in self._loops.get(head, ()) for it in successors]
        if self._machine.block.test and stays.count(True) == 1:
            self._machine.block.repeated = stays.index(True)

    def _enter(self, address: int) -> None:
        arrivals = self._arrivals.pop(address)
        self._machine.block = self._blocks[address]
        self._body.blocks.append(self._machine.block)
        changed = self._changed_in_loop(address)
        registers = self._machine.registers = dict(arrivals[0][1])
        for register, value in registers.items() if changed or len(arrivals) > 1 else ():
            if register in changed or any(it.get(register) is not value for _, it in arrivals):
                registers[register] = self._merged(register, arrivals, register in changed)
        self._carried[address] = {
            it: held for it in sorted(changed) if isinstance(held := registers.get(it), Merge)
        }

    def _merged(self, register: int, arrivals: list[_Arrival], is_carried: bool) -> Merge:
        sources = [(block, held[register]) for block, held in arrivals if register in held]
        types = (value.type for _, value in sources if not isinstance(value, Number))
        merge = Merge(self._body, next(types, "I"))
        # A counter's first value would be taken for its only one.
        merge.sources = [] if is_carried and merge.type == "I" else sources
        return merge

    def _changed_in_loop(self, head: int) -> set[int]:
        runs = (self._runs[address] for address in self._loops.get(head, ()))
        return {it[1] for run in runs for it in run.instructions if it[0] in WRITING}

    def _go_to(self, address: int, rank: int) -> None:
        machine, source = self._machine, self._machine.block
        address, registers = self._past_decided_switch(address)
        instructions = self._runs[address].instructions
        is_back = self._ranks[address] <= rank
        if not is_back and instructions[0][0] != "return":
            _link(source, self._blocks.setdefault(address, Block()))
            self._arrivals.setdefault(address, []).append((source, registers))
            return
        # Compilers share one `return` between branches. Each gets its own again.
        held, machine.registers = machine.registers, registers
        machine.block = Block() if source.test or source.subject or source.is_try else source
        if machine.block is not source:
            _link(source, machine.block)
            self._body.blocks.append(machine.block)
        if is_back:
            for register, merge in self._carried.get(address, {}).items():
                machine.block.bring(merge, machine[register])
        else:
            machine.end(instructions[0])
        machine.block, machine.registers = source, held

    def _past_decided_switch(self, address: int) -> tuple[int, dict[int, Value]]:
        """javac's switch on a string sets a number in each case, and then switches on that."""
        machine, run = self._machine, self._runs[address]
        *loads, last = run.instructions
        held = machine.registers
        if last[0] != "switch" or address in self._loops:
            return address, held
        subject = held.get(last[1])
        is_plain = all(it[0] in ("number", "string") and it[1] != last[1] for it in loads)
        if not (isinstance(subject, Number) and is_plain):
            return address, held
        machine.registers = dict(held)
        machine.run(loads)
        loaded, machine.registers = machine.registers, held
        return dict(last[2]).get(subject.number, run.successors[0]), loaded


def _loops(runs: dict[int, Run], ranks: dict[int, int]) -> dict[int, set[int]]:
    """The runs of each loop, by its head."""
    edges = [(source, target) for source, run in runs.items() for target in run.successors]
    loops: dict[int, set[int]] = {}
    sources = defaultdict(list)
    for source, target in edges:
        sources[target].append(source)
    for end, head in (edge for edge in edges if ranks[edge[1]] <= ranks[edge[0]]):
        members, pending = loops.setdefault(head, {head}), [end]
        while pending:
            if (address := pending.pop()) not in members and ranks[address] > ranks[head]:
                members.add(address)
                pending += sources[address]
    return loops


def _link(source: Block, target: Block) -> None:
    source.successors.append(target)
    target.predecessors.append(source)
