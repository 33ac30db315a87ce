from hypothesis import given
from hypothesis import strategies as st

from sweeper.screen.text import Span, plain, wrapped

words = st.text("ab ", max_size=12)


@given(words, words, words, st.integers(1, 12))
def test_wrapping_keeps_each_letter_with_its_style(first, second, third, width):
    text = [Span(first), Span(second, "bold"), Span(third)]
    lines = wrapped(text, width)

    def letters(spans):
        return [(c, span.style) for span in spans for c in span.text if c.isalpha()]

    assert letters(span for line in lines for span in line) == letters(text)
    assert all(0 < len(plain(line)) <= width for line in lines)
