"""The tour can be started at any section."""

import doctest

import pytest
from helpers import ROOT

SECTIONS = (ROOT / "docs/tour.md").read_text(encoding="utf-8").split("\n## ")[1:-1]


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section[0])
def test_each_section_runs_alone(section):
    examples = doctest.DocTestParser().get_doctest(section, {}, "tour", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert tried > 0
