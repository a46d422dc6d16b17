"""Cut source into tokens, drop comments, and substitute `#define` names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simcore.ipu.assembler.errors import Report, mistake
from simcore.settings import quoted

MAX_MACRO_DEPTH = 16
MAX_TOKENS = 60_000

# Editors colour a program by this too, so it keeps to what Python and JavaScript share.
# Prose may follow "# ", so a directive with a space must be a word that prose does not start with.
PATTERNS = {
    "comment": r"//.*|/\*[\s\S]*?\*/",
    "unclosed": r"/\*[\s\S]*",
    "hash": r"#(?:[ \t]*(?:define|undef|ifdef|ifndef|elif|endif|pragma)|if|else|include|error)\b",
    "remark": r"#.*",
    "space": r"[ \t\f\u00a0\u200b\ufeff]+|\\\n",
    "newline": r"\n",
    "blank": r"\\(?:\w+|@|\(\))|%\[\w+\]",
    "number": r"(?:[0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE][-+]?[0-9]))(?:[eE][-+]?[0-9]+)?|[0-9]\w*",
    "name": r"[A-Za-z_.][A-Za-z0-9_.]*",
    "sign": r"\+=|<<|>>|<=|>=|==|!=|&&|\|\||.",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in PATTERNS.items()), re.ASCII)
_DASHES = str.maketrans("−–", "--")

_UNSUPPORTED = {
    "include": "Paste in the #define lines that the program needs.",
    "pragma": "Remove the line.",
    "error": "Remove the line.",
}


class Token(NamedTuple):
    kind: str
    text: str
    line: int
    column: int


def require_filled_in(tokens: list[Token]) -> None:
    """Code cut from a macro, or from C++, has blanks that its surroundings would have filled."""
    if blank := next((each for each in tokens if each.kind == "blank"), None):
        origin = "an operand of inline assembly" if blank.text[0] == "%" else "part of a .macro"
        raise mistake(blank, f"{quoted(blank.text)} is {origin}. Write what it stands for.")


def spell(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def read_lines(source: str, report: Report) -> Iterator[list[Token]]:
    """Yield the tokens of each line that has any, after substitution."""
    macros = _Macros()
    for line in _lines(source, report):
        with report.noting():
            if line[0].kind == "hash":
                macros.obey(line)
            else:
                yield list(macros.expand(line))


def _lines(source: str, report: Report) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    line, line_start = 1, 0
    for found in _TOKEN.finditer(source.translate(_DASHES) + "\n"):
        token = Token(found.lastgroup or "", found[0], line, found.start() - line_start + 1)
        if token.kind == "unclosed":
            report.add(token, "This comment never ends. Close it with */.")
        if token.kind in ("newline", "unclosed") and tokens:
            yield tokens
            tokens = []
        elif token.kind in ("hash", "blank", "number", "name", "sign"):
            tokens.append(token)
        if "\n" in token.text:
            line += token.text.count("\n")
            line_start = found.start() + token.text.rindex("\n") + 1


class _Macros:
    def __init__(self) -> None:
        self._bodies: dict[str, list[Token]] = {}
        self._budget = MAX_TOKENS

    def obey(self, line: list[Token]) -> None:
        directive, *rest = line
        word = directive.text.lstrip("# \t")
        if word not in ("define", "undef"):
            fix = _UNSUPPORTED.get(word, "Keep the lines that apply, and remove the others.")
            raise mistake(directive, f"#{word} is not supported. {fix}")
        if not rest or rest[0].kind != "name":
            raise mistake(directive, f"#{word} needs a name, as in #define count m3.")
        name, *body = rest
        if body and body[0].text == "(" and body[0].column == name.column + len(name.text):
            raise mistake(name, "Macros with arguments are not supported. Write out each use.")
        if word == "define":
            self._bodies[name.text] = body
        else:
            self._bodies.pop(name.text, None)

    def expand(self, tokens: list[Token], within: tuple[str, ...] = ()) -> Iterator[Token]:
        """What replaces a name takes the name's place, so that errors point at the use."""
        for token in tokens:
            self._budget -= 1
            if self._budget < 0 or len(within) > MAX_MACRO_DEPTH:
                limits = f"{MAX_TOKENS:,} words and signs in all, or {MAX_MACRO_DEPTH} levels"
                raise mistake(token, f"The #define names expand past {limits}. Use .equ.")
            if token.text in self._bodies and token.text not in within:
                body = [Token(*each[:2], *token[2:]) for each in self._bodies[token.text]]
                yield from self.expand(body, (*within, token.text))
            else:
                yield token
