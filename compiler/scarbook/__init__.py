"""Tabletop house rules about harm: checked, run and printed from one source.

`scarbook.compiler` turns packs into a table, and `scarbook.runtime` runs one. Nothing is imported
here, so that the runtime loads the standard library alone.
"""
