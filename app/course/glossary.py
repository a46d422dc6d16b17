"""A glossary: `## term, another name for it`, and then what it means."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.course.mistakes import Findings, Place
from app.course.prose import Prose, prose_of
from app.course.sections import read_sections, slug
from simcore.settings import quoted


@dataclass(frozen=True, eq=False)
class Term:
    names: tuple[str, ...]
    meaning: Prose

    @property
    def anchor(self) -> str:
        return slug(self.names[0])


Glossary = Mapping[str, Term]  # by the slug of each name


def read_glossary(text: str, file: str, findings: Findings) -> dict[str, Term]:
    glossary: dict[str, Term] = {}
    for section in read_sections(text, file, "term", findings):
        names = tuple(name.strip() for name in section.heading.split(",") if slug(name))
        term = Term(names, prose_of(section.tokens, Place(file), findings))
        if not names or not section.tokens:
            findings.add(section.place, "A term needs a name, and its meaning below the heading.")
        for token in term.meaning.of_kind("lookup"):
            findings.add(token.meta["place"], "A glossary has no scenario to look a number up in.")
        for name in names:
            if glossary.setdefault(slug(name), term) is not term:
                findings.add(section.place, f"{quoted(name)} is explained twice.")
    return glossary


def find_term(glossary: Glossary, name: str) -> Term | None:
    """Ignore letter case, and a plural's ending."""
    key = slug(name)
    spellings = (key, key.removesuffix("s"), key.removesuffix("es"))
    return next((glossary[each] for each in spellings if each in glossary), None)
