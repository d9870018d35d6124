#!/usr/bin/env python3
"""Checks the manual against the project, and reports in TAP. usage: check-manual.py CLI"""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
# A command on one of the project's own files, and the lines that are quoted of its output.
EXAMPLE = re.compile(
    r"^\$ lanescope-cli (\w+ (?:examples|resources|tests)/.*)\n((?:(?![$`]).*\n)+)", re.MULTILINE
)


def read_prose(page: Path) -> str:
    return FENCED.sub("", page.read_text("utf-8"))


def list_anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def list_links() -> Iterator[tuple[Path, Path, str]]:
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", read_prose(page)):
            yield page, (page.parent / path).resolve() if path else page, anchor


def links_lead_somewhere() -> Iterator[str]:
    for page, target, anchor in list_links():
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            yield f"{page}: there is no {target}#{anchor}"


def every_page_is_linked() -> Iterator[str]:
    linked = {target for page, target, _ in list_links() if target != page}
    return (f"No other page leads to {page}" for page in PAGES[1:] if page not in linked)


def examples_print_what_is_quoted() -> Iterator[str]:
    """An ellipsis stands for any text."""
    examples = [found for page in PAGES for found in EXAMPLE.findall(page.read_text("utf-8"))]
    if not examples:
        yield "No example was found."
    for words, quoted in examples:
        command = [str(Path(sys.argv[1]).resolve()), *shlex.split(words)]
        run = subprocess.run(command, cwd=PROJECT, capture_output=True, encoding="utf-8")
        pattern = ".*".join(re.escape(part) for part in re.split(r"…\n?", quoted))
        if run.returncode != 0 or not re.match(pattern, run.stdout, re.DOTALL):
            yield f"“{words}” now prints:\n{run.stdout}{run.stderr}"


def main() -> None:
    checks = [links_lead_somewhere, every_page_is_linked, examples_print_what_is_quoted]
    print(f"1..{len(checks)}")
    for check in checks:
        faults = "\n".join(check()).splitlines()
        print("not ok" if faults else "ok", check.__name__.replace("_", " "))
        for fault in faults:
            print("#", fault)


if __name__ == "__main__":
    main()
