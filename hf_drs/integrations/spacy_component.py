"""The spaCy component `drs_parser`, which sets `doc._.drs`.

spaCy imports this through an entry point whenever it builds a pipeline, so the parser is imported
only once it is needed.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from hf_drs._util.files import StrPath
from hf_drs.drs import DRS, Token
from hf_drs.errors import HfDrsError
from hf_drs.notation.excerpts import Excerpts
from hf_drs.pretrained import DEFAULT
from hf_drs.text.language import LANGUAGES

if TYPE_CHECKING:
    from hf_drs.parsing import Parse, Parser

FORMAT_VERSION = 1
_KEY = "hf_drs"
_indexed: WeakKeyDictionary[Doc, tuple[object, Excerpts | None]] = WeakKeyDictionary()


def _store(doc: Doc, parse: "Parse") -> None:
    """spaCy saves user data as MessagePack, which holds no objects of ours."""
    plain = {field.name: getattr(parse, field.name) for field in fields(parse) if field.init}
    plain["alignments"] = [list(map(tuple, tokens)) for tokens in parse.alignments]
    plain["unaligned"] = list(map(tuple, parse.unaligned))
    doc.user_data[_KEY] = {"format_version": FORMAT_VERSION, "parse": plain}


def _stored(doc: Doc) -> "Parse | None":
    if (stored := doc.user_data.get(_KEY)) is None:
        return None
    if stored["format_version"] > FORMAT_VERSION:
        raise HfDrsError("This hf_drs does not know the format of this DRS. Upgrade hf_drs.")
    # A doc that was cut from another, or joined from several, may have inherited its user data.
    if (plain := stored["parse"])["sentence"] != doc.text:
        return None

    from hf_drs.parsing import Parse

    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in plain.items()
    }
    values["clauses"] = tuple(map(tuple, plain["clauses"]))
    values["alignments"] = tuple(tuple(map(Token._make, one)) for one in plain["alignments"])
    values["unaligned"] = tuple(map(Token._make, plain["unaligned"]))
    return Parse(**values)


def _of_span(span: Span) -> DRS | None:
    stored, excerpts = _indexed.get(span.doc, (None, None))
    if stored is not span.doc.user_data.get(_KEY):
        parse = _stored(span.doc)
        stored, excerpts = span.doc.user_data.get(_KEY), Excerpts(parse) if parse else None
        _indexed[span.doc] = stored, excerpts
    return excerpts(span.start_char, span.end_char) if excerpts else None


def _mentions(doc: Doc) -> dict[str, list[Span | None]] | None:
    parse = _stored(doc)
    return (
        None
        if parse is None
        else {
            referent: [doc.char_span(*span, alignment_mode="expand") for span in spans]
            for referent, spans in parse.mentions.items()
        }
    )


Doc.set_extension("drs", getter=_stored, force=True)
Doc.set_extension("mentions", getter=_mentions, force=True)
Span.set_extension("drs", getter=_of_span, force=True)


class DrsParser:
    """Parses each doc's text. It needs no other component, and ignores their annotations."""

    def __init__(self, model: StrPath, beams: int | None, **loading: Any) -> None:
        self.model, self.beams, self.loading = model, beams, loading

    @cached_property
    def parser(self) -> "Parser":
        """Loaded on first use: `spacy.load` builds a component before it says where it lies."""
        from hf_drs.parsing import Parser

        return Parser.load(self.model, **self.loading)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            parses = self.parser.parse([doc.text for doc in batch], self.beams)
            for doc, parse in zip(batch, parses, strict=True):
                _store(doc, parse)
                yield doc

    def to_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> None:
        """The model goes along, so that the saved pipeline stands alone."""
        from hf_drs.model.loading import load_model
        from hf_drs.model.sharing import narrowest

        where = {name: self.loading.get(name) for name in ("release", "revision", "language")}
        model, processor = load_model(self.model, **where)
        processor.save_pretrained(path)
        model.save_pretrained(path, state_dict=narrowest(model.state_dict()))

    def from_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> Self:
        self.model, self.loading = Path(path).absolute(), {"device": self.loading["device"]}
        vars(self).pop("parser", None)
        return self


@Language.factory(
    "drs_parser",
    default_config={
        "model": DEFAULT,
        "beams": None,
        "device": None,
        "release": None,
        "revision": None,
        "language": None,
    },
    assigns=["doc._.drs"],
)
def make_drs_parser(
    nlp: Language,
    name: str,
    model: str,
    beams: int | None,
    device: str | None,
    release: str | None,
    revision: str | None,
    language: str | None,
) -> DrsParser:
    """`model` is a shipped model, a folder or a Hub repository.

    The language is the pipeline's, if that is one of ours, unless `language` says otherwise.
    """
    language = language or (nlp.lang if nlp.lang in LANGUAGES[1:] else None)
    where = {"release": release, "revision": revision, "language": language}
    return DrsParser(model, beams, device=device, **where)
