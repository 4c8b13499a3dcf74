"""Dex bytecode, written out as Java so that the reader of source code serves for it too.

The text is for analysis: it keeps calls, data flow and branches, and would not compile.
"""
