"""The data tables of Gherkin steps."""

from msgspec import Struct

from intention.scripts.values import Items, Table, Text
from intention.scripts.vocabulary import LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"behave", "pytest_bdd", "io.cucumber", "cucumber.api"}


class DataTable(Struct, frozen=True):
    rows: tuple[tuple[str, ...], ...]

    def as_lists(self) -> Items:
        return Items(tuple(Items(tuple(map(Text, row))) for row in self.rows))

    def as_list(self) -> Items:
        return Items(tuple(Text(cell) for row in self.rows for cell in row))

    def as_map(self) -> Table:
        return Table({Text(row[0]): Text(row[-1]) for row in self.rows if row})

    def as_maps(self) -> Items:
        header, *body = self.rows
        pairs = (zip(map(Text, header), map(Text, row), strict=False) for row in body)
        return Items(tuple(Table(dict(row)) for row in pairs))

    def as_list_or_maps(self) -> Items:
        return self.as_list() if len(self.rows[0]) == 1 or len(self.rows) == 1 else self.as_maps()


_VIEWS = {
    "aslists": DataTable.as_lists,
    "cells": DataTable.as_lists,
    "raw": DataTable.as_lists,
    "aslist": DataTable.as_list,
    "values": DataTable.as_list,
    "asmap": DataTable.as_map,
    "asmaps": DataTable.as_maps,
    "entries": DataTable.as_maps,
}


@word(" ".join(_VIEWS), on=DataTable)
def _view(call: Invocation) -> object:
    assert isinstance(call.receiver, DataTable)
    return _VIEWS[call.key](call.receiver)
