"""Writes a table's rules in the formats of other tools."""
