"""The repository's Markdown files, as code blocks, links and anchors."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = Path(os.environ.get("ASKBACK_BIN", ROOT / "target/debug/askback")).resolve()
PATIENCE_SECONDS = 30
PAGES = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True).splitlines()
FENCE = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    marks: dict[str, str]
    """What follows the language, such as `file=tools.yaml`. Readers don't see it."""
    text: str


def read(page):
    return (ROOT / page).read_text()


def blocks(markdown):
    return [
        Block(language, dict(mark.split("=") for mark in marks.split()), text)
        for language, marks, text in FENCE.findall(markdown)
    ]


def links(markdown):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", markdown))
    return re.findall(r"\]\(([^)\s]+)\)", prose)


def anchors(markdown):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)$", FENCE.sub("", markdown), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
