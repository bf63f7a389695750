"""Takes out HTML, Markdown and other markup, and keeps the words that a reader would see."""

import html
import re

from hf_drs.text.draft import Draft, Match, Rule

_BREAK = "\n\n"
_BLOCKS = frozenset(
    "article aside blockquote body dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head "
    "header hr html li main nav ol p pre section table tbody thead title tr ul".split()
)
_GAPS = frozenset("br img td th".split())
_INLINE = frozenset(
    "a abbr b big cite code del em font i ins mark q s small span strong sub sup tt u".split()
)
_KNOWN = _BLOCKS | _GAPS | _INLINE
_TAG = re.compile(
    r"""< (?P<closes>/)? (?P<name>[A-Za-z][\w:-]{0,30}+)
    (?P<attributes> \s++ [\w:-]++ \s*+ = [^<>]{1,2000}+ )? \s*+ (?P<empty>/)? >""",
    re.VERBOSE,
)
# Each holds its words in its last group.
_WRAPPERS = [
    re.compile(pattern)
    for pattern in (
        r"!?\[([^\[\]\n]{1,300}+)\]\([^\s()]{1,2000}+\)",
        r"\[\[(?:[^\[\]|\n]{1,300}+\|)?([^\[\]|\n]{1,300}+)\]\]",
        r"\\(?:emph|text(?:bf|it|tt|sc)|underline)\{([^{}]{1,500}+)\}",
        r"(?<![\w*])(\*{1,3}+)(?=\S)([^*\n]{1,500}+)(?<=\S)\1(?![\w*])",
        r"(?<![\w/=])(_{1,3}+|~~)(?=\S)([^_~\n]{1,500}+)(?<=\S)\1(?!\w)",
        r"(?<![\w`])`([^`\n]{1,500}+)`(?![\w`])",
    )
]
_WRAPPER_SIGN = re.compile(r"[\[\\*_~`]")
_HIDDEN = [
    Rule("<!", r"<!--(?:(?!-->|<!--)[\s\S])*+-->|<!(?i:doctype)[^<>]*+>", ""),
    Rule("</", r"(?i)<(script|style)\b[^<>]*+>(?:(?!</?(?:script|style))[\s\S])*+</\1>", ""),
    Rule("<sup>", r"(?<=[0-9])<sup>(?=[-−]?[0-9]{1,2}</sup>)", "^"),
]


def _unescaped(match: Match) -> str:
    return html.unescape(match[0])


_MARKS = [
    Rule("&", r"&(?:[A-Za-z]{2,8}[0-9]{0,2}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});", _unescaped),
    # Citations, and the tags of forums.
    Rule(
        r"\[",
        r"(?:(?<=[\w.,;:!?\"”)\]])| (?=[^\]]{1,50}\][.,;]))"
        r"\[(?:[0-9]{1,3}(?:[,–-] ?[0-9]{1,3}){0,9}|citation needed|sic|edit)\]"
        r"|\[/?(?:[biu]|quote|url(?:=[^\s\[\]]++)?)\]",
        "",
    ),
    # A heading ends with its line, and an item starts with its bullet.
    Rule("# ", r"\r?\n(?<=(?m:^)#{1,6} [^\n]{1,200}\n)", _BREAK),
    Rule(r"[-*•#] ", r"\n[ \t]{0,8}(?:[-*•]|#{1,6}) (?=[\p{L}\"“])", _BREAK),
    Rule(r"[-*#>] ", r"(?m)^[ \t]{0,8}(?:[-*]|#{1,6}|>{1,4}) (?=[\p{L}\"“])", ""),
    Rule(r"[:;^]", r"(?<=\w[.,!?]{0,3} ?)(?:[:;]-?[()]++|(?<= )[:;]-?[DPp/]|\^_?\^)(?!\S)", ""),
    Rule("``|''", "``|(?<![0-9])''", '"'),
    Rule("`", "`", "'"),
]


def _drop_tags(draft: Draft) -> None:
    tags = list(_TAG.finditer(draft.text))
    closed = {tag["name"].lower() for tag in tags if tag["closes"]}
    draft.edit(
        (*tag.span(), _BREAK if name in _BLOCKS else " " * (name in _GAPS))
        for tag in tags
        if (name := tag["name"].lower()) in _KNOWN
        or name in closed
        or tag["attributes"]
        or tag["empty"]
    )


def drop_markup(draft: Draft) -> None:
    for rule in _HIDDEN:
        rule.apply(draft)
    if "<" in draft.text:
        _drop_tags(draft)
    for wrapper in _WRAPPERS if _WRAPPER_SIGN.search(draft.text) else ():
        draft.edit(
            (start, end, "")
            for match in wrapper.finditer(draft.text)
            for start, end in (
                (match.start(), match.start(wrapper.groups)),
                (match.end(wrapper.groups), match.end()),
            )
        )
    for rule in _MARKS:
        rule.apply(draft)
