"""Boxes as HTML. Pointing at a referent lights up its uses and its words. Nothing is loaded."""

from html import escape
from importlib.resources import files
from itertools import pairwise

from hf_drs.drs.boxes import nest
from hf_drs.drs.nester import Atom, NestedBox
from hf_drs.drs.structure import DRS, Token, is_concept, is_introduction
from hf_drs.formats.drawing import wording
from hf_drs.formats.escapes import visible

_ASSETS = files(__package__)
_STYLE = f"<style>\n{_ASSETS.joinpath('style.css').read_text('utf-8')}</style>\n"
# Handlers, because notebooks and Gradio do not all run a <script> that they insert.
_CLEAR = "this.querySelectorAll('.drs-lit').forEach(lit => lit.classList.remove('drs-lit'));"
_POINT = (
    f"{_CLEAR}for (const number of event.target.dataset.referents?.split(' ') ?? [])"
    " event.target.closest('figure').querySelectorAll(`[data-referents~='${number}']`)"
    ".forEach(same => same.classList.add('drs-lit'))"
)
# A finger leaves as soon as it is lifted, and what it pointed at should stay lit.
_OPENING = (
    f'<div class="hf-drs" onpointerover="{_POINT}" onclick="{_POINT}"'
    f' onfocusin="{_POINT}" onfocusout="{_CLEAR}"'
    f" onpointerleave=\"if (event.pointerType != 'touch') {_CLEAR}\">\n"
)
_TOP, _, _BOTTOM = _ASSETS.joinpath("page.html").read_text("utf-8").partition("<!-- DRSs -->\n")
HEADER = _TOP.replace("</head>", f"{_STYLE}</head>") + _OPENING
FOOTER = f"</div>\n{_BOTTOM}"
_SEARCH_AHEAD = 200


def fragment(drs: DRS) -> str:
    """The picture with its style, to put into any page."""
    return f"{_STYLE}{_OPENING}{render(drs)}</div>\n"


def render(drs: DRS, index: int | None = None) -> str:
    """A ``<figure>``, to stand between `HEADER` and `FOOTER`."""
    nesting, figure = nest(drs), _Figure(drs)
    label, anchor = _escaped(wording.label(drs, index)), ""
    if index:
        label, anchor = f'<a href="#drs-{index}">{label.rstrip()}</a> ', f' id="drs-{index}"'
    warnings = (
        f'<p class="drs-warning">{_escaped(warning)}</p>'
        for warning in wording.warnings(drs, nesting)
    )
    boxes = "".join(map(figure.box, wording.outermost(drs, nesting)))
    return (
        f"<figure{anchor}><figcaption>{label}{figure.sentence()}</figcaption>{''.join(warnings)}\n"
        f'<div class="drs-boxes drs-row">{boxes}</div></figure>\n'
    )


def _escaped(text: str) -> str:
    # Notebooks would set what stands between two dollar signs as mathematics.
    return escape(visible(text)).replace("$", "<span>$</span>")


class _Figure:
    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        words: dict[str, set[Token]] = {
            clause[2]: set() for clause in drs.clauses if is_introduction(clause)
        }
        for clause, tokens in zip(drs.clauses, drs.alignments, strict=False):
            if tokens and clause[-1] in words and (is_concept(clause) or is_introduction(clause)):
                words[clause[-1]].update(token for token in tokens if token.start < token.end)
        # Referents go by number, so that no name of the user's reaches the handler.
        self.numbers: dict[Token, list[int]] = {}
        self.marked: dict[str, str] = {}
        for number, (name, own) in enumerate(words.items()):
            for token in own:
                self.numbers.setdefault(token, []).append(number)
            text = " ".join(token.text for token in sorted(own, key=lambda token: token[1:]))
            title = f' title="{escape(visible(text))}"' if text else ""
            self.marked[name] = f'<span data-referents="{number}"{title}>{_escaped(name)}</span>'

    def sentence(self) -> str:
        text = wording.sentence(self.drs)
        cuts, owners = {0, len(text)}, dict[int, set[int]]()
        for token, start, end in _located(self.drs, text):
            if token in self.numbers:
                cuts.update((start, end))
                for at in range(start, end):
                    owners.setdefault(at, set()).update(self.numbers[token])
        pieces = []
        for start, end in pairwise(sorted(cuts)):
            piece = _escaped(text[start:end])
            if numbers := " ".join(map(str, sorted(owners.get(start, ())))):
                piece = f'<span tabindex="0" data-referents="{numbers}">{piece}</span>'
            pieces.append(piece)
        return f"<bdi>{''.join(pieces)}</bdi>"

    def box(self, box: NestedBox | str) -> str:
        if isinstance(box, str):
            return f"<span>{_escaped(box)}</span>"
        lines = []
        for condition in box.conditions:
            if isinstance(condition, Atom):
                atom = f"{_escaped(condition.predicate)}({self._terms(', ', condition.arguments)})"
                lines.append(f'<div class="drs-atom">{atom}</div>')
            else:
                operands = (
                    f'<div class="drs-operand">{self._sign(sign)}{self.box(inner)}</div>'
                    for sign, inner in wording.operands(condition)
                )
                lines.append(f'<div class="drs-row">{"".join(operands)}</div>')
        if footnote := wording.footnote(box):
            lines.append(f'<div class="drs-footnote">{_escaped(footnote)}</div>')
        # The keyboard stops at a referent where it is introduced, and not at each use.
        referents = self._terms(" ", box.referents).replace("<span d", '<span tabindex="0" d')
        head = (
            f'<div class="drs-head{" drs-universe" * wording.has_universe(box)}">'
            f"<span>{referents}</span>"
            f'<span class="drs-name">{_escaped(box.name)}</span></div>'
        )
        return (
            f'<div class="drs-box{" drs-presupposed" * box.presupposed}">{head if box.name else ""}'
            f'<div class="drs-body">{"".join(lines)}</div></div>\n'
        )

    def _terms(self, separator: str, terms: list[str] | tuple[str, ...]) -> str:
        return separator.join([self.marked.get(term) or _escaped(term) for term in terms])

    def _sign(self, sign: str) -> str:
        """An operator, or a proposition's referent and its colon."""
        name, colon = (sign[:-1], ":") if sign.endswith(":") else (sign, "")
        return f'<span class="drs-sign">{self._terms("", [name])}{colon}</span>' if sign else ""


def _located(drs: DRS, text: str) -> list[tuple[Token, int, int]]:
    """Where the tokens are in the text.

    Offsets count in the original text. A clause file's header may be spaced otherwise, as the
    PMB's is tokenised, and then the tokens are looked for in their order.
    """
    tokens = wording.tokens(drs)
    if all(
        _words(text[start:end]) == _words(word) and end <= len(text) for word, start, end in tokens
    ):
        return [(token, token.start, token.end) for token in tokens]
    found: list[tuple[Token, int, int]] = []
    spaced = text.replace("~", " ")
    for token in tokens:
        last, start, end = found[-1] if found else (token, 0, 0)
        at = start if token.start < last.end else end  # Tokens may overlap.
        word = " ".join(_words(token.text))
        limit = at + len(word) + _SEARCH_AHEAD
        while (at := spaced.find(word, at, limit)) >= 0:
            end = at + len(word)
            if not spaced[at - 1 : at].isalnum() and not spaced[end : end + 1].isalnum():
                found.append((token, at, end))
                break
            at += 1
    return found


def _words(text: str) -> list[str]:
    return text.replace("~", " ").split()
