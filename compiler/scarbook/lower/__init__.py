"""Stage 4: type-checks formulas, and lowers entries and their shorthands to the table's primitives."""
