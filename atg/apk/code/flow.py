"""Taking a machine through a method's basic blocks, and merging registers where they meet."""

from __future__ import annotations

from atg.apk.code.branches import branch
from atg.apk.code.bytecode import WRITING, Code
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
        self._loop_ends = {
            target: rank
            for rank, run in enumerate(code.runs.values())
            for target in run.successors
            if self._ranks[target] <= rank
        }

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
            elif last[0] in ("if", "switch"):
                successors = branch(self._machine, last, successors)
            for successor in successors:
                self._go_to(successor, rank)
        return self._body

    def _enter(self, address: int) -> None:
        arrivals = self._arrivals.pop(address)
        self._machine.block = self._blocks[address]
        self._body.blocks.append(self._machine.block)
        changed = self._changed_in_loop(address)
        registers = self._machine.registers = dict(arrivals[0][1])
        for register, value in registers.items() if changed or len(arrivals) > 1 else ():
            if register in changed or any(it.get(register) is not value for _, it in arrivals):
                registers[register] = self._merged(register, arrivals)
        self._carried[address] = {
            it: value for it in changed if isinstance(value := registers.get(it), Merge)
        }

    def _merged(self, register: int, arrivals: list[_Arrival]) -> Merge:
        sources = [(block, held[register]) for block, held in arrivals if register in held]
        types = (value.type for _, value in sources if not isinstance(value, Number))
        merge = Merge(self._body, next(types, "I"))
        merge.sources = sources
        return merge

    def _changed_in_loop(self, head: int) -> set[int]:
        if head not in self._loop_ends:
            return set()
        runs = list(self._runs.values())[self._ranks[head] : self._loop_ends[head] + 1]
        return {it[1] for run in runs for it in run.instructions if it[0] in WRITING}

    def _go_to(self, address: int, rank: int) -> None:
        machine, source = self._machine, self._machine.block
        instructions = self._runs[address].instructions
        is_back = self._ranks[address] <= rank
        if not is_back and instructions[0][0] != "return":
            _link(source, self._blocks.setdefault(address, Block()))
            self._arrivals.setdefault(address, []).append((source, machine.registers))
            return
        # Compilers share one `return` between branches. Each gets its own again.
        machine.block = Block() if source.test or source.subject else source
        if machine.block is not source:
            _link(source, machine.block)
            self._body.blocks.append(machine.block)
        if is_back:
            for register, merge in self._carried.get(address, {}).items():
                machine.block.bring(merge, machine[register])
        else:
            machine.end(instructions[0])
        machine.block = source


def _link(source: Block, target: Block) -> None:
    source.successors.append(target)
    target.predecessors.append(source)
