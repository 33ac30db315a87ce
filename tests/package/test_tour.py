"""The tour can be started at any section."""

import doctest

import pytest
from helpers import ROOT

TOUR = (ROOT / "docs/tour.md").read_text(encoding="utf-8")
SECTIONS = [section for section in TOUR.split("\n## ") if section[0].isdigit()]


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section[0])
def test_each_section_runs_alone(section):
    examples = doctest.DocTestParser().get_doctest(section, {}, "tour", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert tried > 0
