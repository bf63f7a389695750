"""A Gradio page: type a sentence, see its boxes, point at a referent to see its words."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Literal, NamedTuple

import gradio as gr

from hf_drs.drs import get_release
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.formats.drawing.html import fragment
from hf_drs.formats.escapes import visible
from hf_drs.parsing import Parse, Parser
from hf_drs.pretrained import (
    DEFAULT,
    MULTILINGUAL,
    SBN_RELEASE,
    SHIPPED,
    model_path,
    shipped_releases,
)
from hf_drs.text.language import LANGUAGES

MAX_CHARACTERS = (
    20_000  # Some pages. Visitors wait for each other, as one text is parsed at a time.
)
EXAMPLES = (
    "I am not working for Tom.",
    "Every student reads a book.",
    "Mary wants to buy a red car.",
    "If Tom calls, I will leave.",
    "The train left. Nobody noticed.",
)


class _Tab(NamedTuple):
    title: str
    format: str | None
    """None stands for the notation of the model's release."""
    colouring: Literal["json", "latex", "html"] | None = None


_TABS = (
    _Tab("Clauses or SBN", None),
    _Tab("Logic", "fol"),
    _Tab("JSON", "json", "json"),
    _Tab("LaTeX", "latex", "latex"),
    _Tab("SVG", "svg", "html"),
)
_SUFFIXES = {"clauses": "txt", "latex": "tex"}
_INTRODUCTION = """\
# Text to Discourse Representation Structures
Point at a referent, such as `x1`, to see its words, or at a word to see its referents.
Dashed boxes are presupposed."""


class _Models:
    """The first parser, and the shipped ones, which are loaded when they are first chosen."""

    def __init__(self, first: Parser) -> None:
        self.place = first.engine.place
        release, place = first.codec.release, Path(self.place)
        shipped = [(name, one) for name in SHIPPED for one in shipped_releases(name)]
        # Visitors see no more of a path than its last part.
        own = f"{place.name or 'model'} (custom)", release
        own = (DEFAULT, release) if place == MULTILINGUAL else own
        self.first = next((key for key in shipped if model_path(*key) == place), own)
        self.names, self.releases = (
            list(dict.fromkeys(part)) for part in zip(self.first, *shipped, strict=True)
        )
        self.parsers = {(*self.first, first.codec.language): first}

    def parse(self, text: str, name: str, release: str, language: str) -> Parse:
        if len(text) > MAX_CHARACTERS:
            raise HfDrsError(
                f"This page takes up to {MAX_CHARACTERS:,} characters, not {len(text):,}."
            )
        name = DEFAULT if name == "base" and language != "en" else name  # They are one model.
        if (key := (name, release, language)) not in self.parsers:
            if name not in SHIPPED and release != self.first[1]:
                raise HfDrsError(f"{name} writes DRSs of release {self.first[1]}, not {release}.")
            place = name if name in SHIPPED else self.place
            self.parsers[key] = Parser.load(place, release=release, language=language)
        [parse] = self.parsers[key].parse([text])
        if parse.reason:
            raise HfDrsError(parse.reason)
        return parse

    def views(self, text: str | None, model: str, release: str, language: str) -> list[str]:
        """The boxes and the messages as HTML, the DRS in each format, and links to save those."""
        is_shipped_sbn = model in SHIPPED and language != "en"  # No other release ships for those.
        release = SBN_RELEASE if is_shipped_sbn else release
        notation = get_release(release).notation
        names = [tab.format or notation for tab in _TABS]
        try:
            parse = self.parse(text or "", model, release, language)
            texts = [render(parse, name) for name in names]
        except HfDrsError as error:
            return ["", _paragraphs([str(error)]), *[""] * (2 * len(_TABS))]
        links = map(_download_link, names, texts, strict=True)
        # The messages stand above the tabs, and need not be in the picture too.
        picture = fragment(replace(parse, warnings=()))
        return [picture, _paragraphs(_remarks(parse)), *texts, *links]


def _remarks(parse: Parse) -> list[str]:
    remarks = [f"Confidence {parse.confidence:.2f}.", *parse.warnings]
    if parse.status == "repaired":
        remarks.append("The model's output was not well-formed, and has been repaired.")
    if parse.placeholder:
        remarks.append(f"Placeholder: {parse.placeholder}")
    if words := [token.text for token in parse.unaligned if any(map(str.isalnum, token.text))]:
        remarks.append(f"Words that gave no clause: {', '.join(words)}")
    return remarks


def _paragraphs(messages: list[str]) -> str:
    paragraphs = "".join(f"<p>{escape(visible(message))}</p>" for message in messages)
    return f'<div role="status">{paragraphs}</div>'


def _download_link(name: str, content: str) -> str:
    """Gradio's own button would name the file after the colouring."""
    file, data = f"drs.{_SUFFIXES.get(name, name)}", b64encode(content.encode()).decode()
    address = f"data:application/octet-stream;base64,{data}"
    return f'<a download="{file}" href="{address}">Download {file}</a>'


def build(parser: Parser) -> gr.Blocks:
    """The page, not yet served. It starts with `parser`, and also offers the shipped models."""
    models = _Models(parser)
    chosen = *models.first, parser.codec.language
    languages = list(dict.fromkeys([parser.codec.language, *LANGUAGES]))
    offers = {
        "Model": models.names,
        "Release": models.releases,
        "Language": languages,
    }
    # This also makes the first visitor's parse as quick as the others.
    picture, remarks, *rest = models.views(EXAMPLES[0], *chosen)
    page = gr.Blocks(title="hf_drs", analytics_enabled=False)
    with page:
        gr.Markdown(_INTRODUCTION)
        with gr.Row(equal_height=True):
            text = gr.Textbox(EXAMPLES[0], label="Text", max_lines=8, autofocus=True, scale=6)
            button = gr.Button("Parse", variant="primary", min_width=100)
        with gr.Row():
            menus = [
                gr.Dropdown(offer, value=value, label=label, filterable=False)
                for (label, offer), value in zip(offers.items(), chosen, strict=True)
            ]
        messages = gr.HTML(remarks)
        with gr.Tab("Boxes"):
            boxes = gr.HTML(picture, apply_default_css=False)
        codes, links = [], []
        for tab, code, link in zip(_TABS, rest, rest[len(_TABS) :], strict=False):
            with gr.Tab(tab.title):
                links.append(gr.HTML(link))
                codes.append(
                    gr.Code(
                        code,
                        tab.colouring,
                        show_label=False,
                        wrap_lines=True,
                        max_lines=30,
                        buttons=["copy"],
                    )
                )
        inputs, outputs = [text, *menus], [boxes, messages, *codes, *links]
        examples = gr.Examples(list(EXAMPLES), text, cache_examples=False, api_visibility="private")
        # Events that call one function share one queue, so no parser is used twice at once.
        views = models.views
        examples.load_input_event.then(views, inputs, outputs, api_visibility="private")
        triggers = [text.submit, button.click, *(menu.change for menu in menus)]
        gr.on(triggers, views, inputs, outputs, api_name="parse", trigger_mode="always_last")
    return page


def launch(page: gr.Blocks, host: str | None = "127.0.0.1", port: int | None = None) -> str:
    """Start serving in a thread, and return the address.

    With no `host` or `port`, Gradio takes them from the environment, as a Space sets it.
    """
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            prevent_thread_lock=True,
            quiet=True,
            # Said outright, so that no setting in the environment opens more than the page.
            share=False,
            ssr_mode=False,
            mcp_server=False,
            enable_monitoring=False,
            run_history=False,
            max_file_size=1,
            footer_links=[],
            css=".cm-content { padding-right: 4em !important }",  # Clear of the copy button.
            theme=gr.themes.Base(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        )
    except OSError:
        raise HfDrsError(
            f"Cannot listen on {host or 'this host'}, port {port or '7860 and up'}. The port may "
            "be in use, or the address not this machine's."
        ) from None
    return address
