"""Prints pages to PDF with a browser that is already installed."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

SETTING = "SCARBOOK_BROWSER"
_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACS = ("Google Chrome", "Chromium", "Microsoft Edge")
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
_SECONDS = 600


class BrowserError(Exception):
    pass


def find_browser() -> str:
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise BrowserError(f"{SETTING} is `{named}`, and there is no such program.")
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = (
        *_COMMANDS,
        *(str(Path(root, path)) for root in roots for path in _ON_WINDOWS),
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_MACS),
    )
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    raise BrowserError(
        "`--pdf` needs Chromium, Chrome or Edge, and none was found. Install one, or set "
        f"{SETTING} to its path. Without `--pdf`, you can still print from any browser."
    )


def print_to_pdf(browser: str, page: Path, paper: str) -> None:
    """Writes the PDF beside the page."""
    page = page.resolve()
    pdf = page.with_suffix(".pdf")
    # Chromium does not start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(prefix="scarbook-", ignore_cleanup_errors=True) as profile:
        command = [browser, *_FLAGS, *as_root, f"--user-data-dir={profile}"]
        command += [f"--print-to-pdf={pdf}", f"{page.as_uri()}?paper={paper}"]
        try:
            done = subprocess.run(command, capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise BrowserError(f"{browser} took too long to print {page.name}.") from None
    if not pdf.is_file() or not pdf.read_bytes().rstrip().endswith(b"%%EOF"):
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BrowserError(f"{browser} could not print {page.name}. {said}".strip())
