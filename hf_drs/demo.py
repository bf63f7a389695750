"""A Gradio page: type a sentence, see its boxes, point at a referent to see its words."""

from typing import TYPE_CHECKING, Literal

import gradio as gr

from hf_drs.drs import DRS
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.formats.drawing.html import fragment

if TYPE_CHECKING:
    from hf_drs.parsing import Parser

MAX_CHARACTERS = 20_000  # Some pages. Visitors wait for each other, as there is one parser.
EXAMPLES = (
    "I am not working for Tom.",
    "Every student reads a book.",
    "Mary wants to buy a red car.",
    "If Tom calls, I will leave.",
    "The train left. Nobody noticed.",
)
# A format, its tab, and the language that colours it.
_TABS: tuple[tuple[str, str, Literal["json", "latex", "html"] | None], ...] = (
    ("clauses", "Clauses", None),
    ("fol", "Logic", None),
    ("json", "JSON", "json"),
    ("latex", "LaTeX", "latex"),
    ("svg", "SVG", "html"),
)
_REMARKS = {"repaired": " The model's output was not well-formed, and has been repaired."}
_INTRODUCTION = """\
# English to Discourse Representation Structures
Point at a referent, such as `x1`, to see its words, or at a word to see its referents.
Dashed boxes are presupposed."""


def build(parser: "Parser") -> gr.Blocks:
    """The page, not yet served."""

    def views(text: str | None) -> list[str]:
        """The boxes as HTML, a remark, and the DRS as clauses, logic, JSON, LaTeX and SVG."""
        drs = _parsed(parser, text or "")
        if drs.status == "refused":
            return [fragment(drs), "", *[""] * len(_TABS)]
        remark = f"Confidence {drs.confidence:.2f}.{_REMARKS.get(drs.status or '', '')}"
        return [fragment(drs), remark, *(render(drs, name) for name, _, _ in _TABS)]

    # This also makes the first visitor's parse as quick as the others.
    picture, remark, *texts = views(EXAMPLES[0])
    page = gr.Blocks(title="hf_drs", analytics_enabled=False)
    with page:
        gr.Markdown(_INTRODUCTION)
        with gr.Row(equal_height=True):
            text = gr.Textbox(EXAMPLES[0], label="Text", max_lines=8, autofocus=True, scale=6)
            button = gr.Button("Parse", variant="primary", min_width=100)
        with gr.Tab("Boxes"):
            outputs = [gr.HTML(picture, apply_default_css=False), gr.Markdown(remark)]
        for (_, title, language), value in zip(_TABS, texts, strict=True):
            with gr.Tab(title):
                outputs.append(
                    gr.Code(value, language, show_label=False, wrap_lines=True, max_lines=30)
                )
        examples = gr.Examples(list(EXAMPLES), text, cache_examples=False, api_visibility="private")
        # Events that call one function share one queue, so the parser is never used twice at once.
        examples.load_input_event.then(views, text, outputs, api_visibility="private")
        triggers = [text.submit, button.click]
        gr.on(triggers, views, text, outputs, api_name="parse", trigger_mode="always_last")
    return page


def _parsed(parser: "Parser", text: str) -> DRS:
    if len(text) <= MAX_CHARACTERS:
        return parser.parse([text])[0]
    raise gr.Error(
        f"This page takes up to {MAX_CHARACTERS:,} characters, not {len(text):,}.",
        print_exception=False,
    )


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
