"""One self-contained HTML page for error analysis. It runs no script and loads nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from html import escape
from importlib.resources import files

from hf_drs.drs import DRS, Clause, is_constant
from hf_drs.scoring.analysis import by_length, role_confusions, sense_confusions
from hf_drs.scoring.breakdown import by_name, by_type
from hf_drs.scoring.fixed_answers import is_stand_in
from hf_drs.scoring.results import Counts, PairScore, Score, ScoredClause
from hf_drs.scoring.smatching import SmatchScore

_MOST_ROWS = 200


def report(
    result: Score,
    predicted: Sequence[DRS],
    gold: Sequence[DRS],
    *,
    sentences: Sequence[str] | None = None,
    title: str = "Error analysis",
    worst: int = 50,
) -> str:
    """The page for ``score(predicted, gold, details=True)``.

    `sentences` default to those in the gold DRSs' headers.
    """
    if sentences is None:
        # The PMB writes an empty determiner as ø, and joins the words of one token with ~.
        words = ((drs.sentence or "").replace("~", " ").split() for drs in gold)
        sentences = [" ".join(word for word in sentence if word != "ø") for sentence in words]
    names = {
        family: dict(sorted(table.items(), key=lambda row: -_errors(row[1])))
        for family, table in by_name(result).items()
    }
    sections = {
        "Triple types" if isinstance(result, SmatchScore) else "Clause types": (
            _scores("Type", by_type(result))
            + _note("Errors are those missed plus those wrong. Below, the most errors come first.")
        ),
        "Length": _length_section(result, sentences),
        "Roles": _scores("Role", names["roles"]),
        "Concepts": _scores("Concept", names["concepts"]),
        "Operators": _scores("Operator", names["operators"]),
        "Confusions": _columns(
            _confusions("Roles, between the right arguments", role_confusions(result)),
            _confusions("Senses, of the right lemma", sense_confusions(result)),
        ),
        "Worst pairs": _worst_section(result, predicted, gold, sentences, worst),
    }
    anchors = {name: name.lower().replace(" ", "-") for name in sections}
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>",
            f"<style>\n{files(__package__).joinpath('report.css').read_text('utf-8')}</style>",
            f"</head>\n<body>\n<h1>{escape(title)}</h1>",
            _headline(result, sum(map(is_stand_in, predicted))),
            "<nav>",
            *(f'<a href="#{anchor}">{name}</a>' for name, anchor in anchors.items()),
            "</nav>",
            *(f'<h2 id="{anchors[name]}">{name}</h2>\n{body}' for name, body in sections.items()),
            "</body>\n</html>\n",
        ]
    )


def _headline(result: Score, stand_ins: int) -> str:
    figures: dict[str, object] = {"F": _percent(result.f1)}
    if isinstance(result, SmatchScore):
        figures |= {
            "Macro F": _percent(result.macro_f1),
            "Official F": _percent(result.official_f1),
        }
    figures |= {
        "Precision": _percent(result.precision),
        "Recall": _percent(result.recall),
        "Pairs": len(result.pairs),
        "Perfect": sum(pair.f1 == 1 for pair in result.pairs),
        "Ill-formed": result.ill_formed,
        "Stand-ins": stand_ins,
    }
    if isinstance(result, SmatchScore) and result.ill_formed_gold:
        figures["Ill-formed gold"] = result.ill_formed_gold
    items = "".join(
        f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in figures.items()
    )
    page = f"{_note(result.signature)}<dl>{items}</dl>"
    if stand_ins:
        page += _note(
            "A stand-in, such as alwayswrongconcept, is what a parser wrote where it had no "
            "well-formed DRS. It is scored as it stands."
        )
    return page if result.exact else page + _note(f"Not exact: {result.doubt}.")


def _scores(heading: str, table: Mapping[str, Counts]) -> str:
    rows = [
        (
            escape(name),
            row.gold,
            row.predicted,
            row.matched,
            _errors(row),
            _percent(row.precision),
            _percent(row.recall),
            f'{_percent(row.f1)}<meter value="{row.f1:.3f}" aria-hidden="true"></meter>',
        )
        for name, row in table.items()
        if row.gold or row.predicted
    ]
    header = heading, "Gold", "Predicted", "Matched", "Errors", "Precision", "Recall", "F"
    return _table(header, rows)


def _errors(counts: Counts) -> int:
    """The gold clauses that were missed, and the predicted ones that are wrong."""
    return counts.gold + counts.predicted - 2 * counts.matched


def _confusions(heading: str, counts: Counter[tuple[str, str]]) -> str:
    rows = [(escape(gold), escape(guess), times) for (gold, guess), times in counts.most_common()]
    table = _table(("Gold", "Predicted", "Times"), rows)
    return f'<h3>{heading}</h3><div class="confusions">{table}</div>'


def _length_section(result: Score, sentences: Sequence[str]) -> str:
    if all(sentences):
        unit = "words"
        lengths = [sum(any(map(str.isalnum, word)) for word in text.split()) for text in sentences]
    else:
        unit, lengths = "gold clauses (some sentences are unknown)", [p.gold for p in result.pairs]
    groups = by_length(result, lengths)
    left, right, top, bottom = 50, 950, 20, 220

    def height(f1: float) -> float:
        return round(bottom - (bottom - top) * f1, 1)

    shapes, points = [], []
    for tick in range(0, 101, 25):
        y = height(tick / 100)
        shapes.append(f'<line x1="{left}" x2="{right}" y1="{y}" y2="{y}"/>')
        shapes.append(f'<text x="{left - 25}" y="{y + 4}">{tick}</text>')
    for index, (span, size, counts) in enumerate(groups):
        x, y = round(left + (right - left) * (index + 0.5) / len(groups), 1), height(counts.f1)
        label = f"{span[0]}–{span[-1]}" if len(span) > 1 else span[0]
        points.append(f"{x},{y}")
        shapes.append(f'<circle cx="{x}" cy="{y}" r="4"/>')
        for level, text in ((y - 9, _percent(counts.f1)), (bottom + 18, label)):
            shapes.append(f'<text x="{x}" y="{level:.1f}">{text}</text>')
        shapes.append(f'<text x="{x}" y="{bottom + 34}">({size})</text>')
    return (
        _note(f"F by length in {unit}. The number of pairs is in brackets.")
        + '<div class="scroll"><svg viewBox="0 0 960 260" role="img" aria-label="F by length">'
        + f'{"".join(shapes)}<polyline points="{" ".join(points)}"/></svg></div>'
    )


def _worst_section(
    result: Score, predicted: Sequence[DRS], gold: Sequence[DRS], texts: Sequence[str], count: int
) -> str:
    imperfect = [(pair.f1, index) for index, pair in enumerate(result.pairs) if _errors(pair)]
    articles = [
        _pair(index + 1, result.pairs[index], predicted[index], gold[index], texts[index])
        for _, index in nsmallest(count, imperfect)
    ]
    note = (
        f"{len(articles)} of the {len(imperfect)} pairs with an error, lowest F first. "
        "✗ marks an unmatched clause; those in italics do not count. Predicted variables have "
        "the names of the gold ones that they map to, or a prime if there is none."
    )
    return _note(note) + "\n".join(articles)


def _pair(number: int, pair: PairScore, predicted: DRS, gold: DRS, sentence: str) -> str:
    facts = [
        f"Pair {number}",
        gold.id,
        f"F {_percent(pair.f1)}",
        f"{pair.matched} matched of {pair.predicted} predicted and {pair.gold} gold",
        pair.fault and f"the prediction is ill-formed ({pair.fault})",
    ]
    clauses = predicted.clauses
    if any(clause.position is not None for clause in pair.predicted_clauses):
        clauses = tuple(_renamed(clause, pair.mapping or {}) for clause in clauses)
    sides = _columns(
        _note("Gold") + _clause_list(gold.clauses, pair.gold_clauses),
        _note("Predicted") + _clause_list(clauses, pair.predicted_clauses),
    )
    heading = escape(sentence.strip() or f"Pair {number}")
    return f"<article><h3>{heading}</h3>{_note(' · '.join(filter(None, facts)))}{sides}</article>"


def _renamed(clause: Clause, mapping: Mapping[str, str]) -> Clause:
    return tuple(
        field if place == 1 or is_constant(field) else mapping.get(field, f"{field}′")
        for place, field in enumerate(clause)
    )


def _clause_list(clauses: Iterable[Clause], scored: Iterable[ScoredClause]) -> str:
    styles = {clause.position: "matched" if clause.matched else "unmatched" for clause in scored}
    items = (
        f'<li class="{styles.get(index, "uncounted")}">{escape(" ".join(clause))}</li>'
        for index, clause in enumerate(clauses)
    )
    return f"<ul>{''.join(items)}</ul>"


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A table of cells that are HTML already."""
    if not rows:
        return _note("None.")
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "\n".join(
        f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows[:_MOST_ROWS]
    )
    cut = _note(f"The first {_MOST_ROWS} of {len(rows)}.") if rows[_MOST_ROWS:] else ""
    return f'{cut}<div class="scroll"><table><thead><tr>{head}</tr></thead>{body}</table></div>'


def _columns(first: str, second: str) -> str:
    return f'<div class="columns"><div>{first}</div><div>{second}</div></div>'


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def _percent(value: float) -> str:
    return f"{100 * value:.1f}"
