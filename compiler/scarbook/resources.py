"""Finds the folders that ship beside the code."""

from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def folder(name: str) -> Path:
    """`content`, `schemas`, `site` or `starter`, in a wheel or in an editable install."""
    return Path(import_module(f"scarbook.{name}").__path__[0]).resolve()
