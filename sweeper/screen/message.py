"""The message under the board: the last reply, or else what the scene says."""

from sweeper.modes.replies import Reply, Slide
from sweeper.screen.keys import KEYS, TURNING
from sweeper.screen.telling import pages_of
from sweeper.screen.text import Span

[NEXT_PAGE] = KEYS["why"]  # the only key of that command


class Message:
    """The pages of what is being said, and which of them is on show."""

    def __init__(self) -> None:
        self.tell([])
        self.update([])

    def tell(self, reply: Reply) -> None:
        """Replace the reply, and go back to the first page."""
        self.reply = reply
        self.at = 0

    def update(self, standing: Reply) -> None:
        """Make the pages from the reply and from `standing`, what the scene says.

        A reply of sentences goes above what the scene says. A reply with slides is
        shown alone.
        """
        has_slides = any(isinstance(part, Slide) for part in self.reply)
        self.pages = pages_of(self.reply if has_slides else self.reply + standing)
        self.at = min(self.at, len(self.pages) - 1)
        self.page = self.pages[self.at]
        self.is_last = self.page is self.pages[-1]
        # A proof that stands can be gone through again and again.
        self.can_turn = not self.is_last or (self.at > 0 and not has_slides)

    @property
    def first_claims(self) -> list[str]:
        """The commands that a page offers while it waits to be turned.

        Their keys give these commands, whatever else they would mean.
        """
        if not self.page.next_up:
            return []
        return [offer.word for offer in self.page.offers]

    def press(self, key: str) -> bool:
        """Turn the page, if this is a key for that. Return whether it was."""
        if any(key in KEYS.get(word, ()) for word in self.first_claims):
            return False
        goes_on = self.page.next_up and key in TURNING
        if self.can_turn and (goes_on or key == NEXT_PAGE):
            self.at = (self.at + 1) % len(self.pages)
        elif goes_on:
            self.tell([])
        else:
            return False
        return True

    def offered_keys(self) -> list[Span]:
        """The key that turns the page, with its label, if the page can be turned."""
        place = f" ({self.at + 1}/{len(self.pages)})" if len(self.pages) > 1 else ""
        if self.page.next_up:
            return [Span(self.page.next_up + place, key=TURNING[0])]
        if not self.can_turn:
            return []
        is_verdict = self.at == 0 and not self.page.boards  # Its proof follows.
        if is_verdict:
            return [Span("why", key=NEXT_PAGE)]
        label = "back to the start" if self.is_last else "next"
        return [Span(label + place, key=NEXT_PAGE)]
