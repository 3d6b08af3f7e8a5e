"""The examples in the docstrings and in the manual."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import linsep

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MODULES = ["linsep", *(f"linsep.{found.name}" for found in pkgutil.iter_modules(linsep.__path__))]
PAGES = [
    page
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    if ">>>" in page.read_text("utf-8")
]


def test_docstrings():
    results = [
        doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in MODULES
    ]
    assert sum(result.attempted for result in results) > 30
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted and not result.failed
