"""The few words by which a case speaks of its crime, so that it need not be a murder."""

import attrs


@attrs.frozen
class Words:
    culprit: str = "the murderer"
    victim: str = "the victim"  # singular. The victim's own name is among the case's names
    deed: str = "murdered"  # as in "the Doctor murdered Vera"
    deed_passive: str = "murdered"  # as in "Vera has been murdered"
    victim_is_person: bool = True

    @property
    def counting_rule(self) -> str:
        """A sentence for a victim such as a cake, which fills a square as a person does. Empty for a person."""
        return "" if self.victim_is_person else f"Count {self.victim} as a person, on the plan and in every clue."

    @property
    def blurb(self) -> str:
        """For a card on the home page. Empty for a murder, whose sentence the page has in each of its languages."""
        sentence = f"Work out from the testimony where everyone stood, and so who was alone with {self.victim}."
        return "" if self == MURDER else sentence

    def fill(self, template: str) -> str:
        """The text with `{culprit}` and `{victim}` filled in, and `{Culprit}` and `{Victim}` to begin a sentence."""
        nouns = {"culprit": self.culprit, "victim": self.victim}
        return template.format_map(nouns | {key.title(): noun[0].upper() + noun[1:] for key, noun in nouns.items()})


MURDER = Words()
