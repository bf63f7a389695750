"""A model's card, written from its settings and the record of its training."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from huggingface_hub import EvalResult, ModelCardData

from hf_drs._util.markdown import table
from hf_drs.drs import get_release
from hf_drs.hub import phrases
from hf_drs.hub.record import Record


def model_card(
    name: str,
    settings: Mapping[str, Any],
    record: Record | None,
    *,
    license: str | None = None,
    description: str | None = None,
    tags: Sequence[str] = (),
    manual: str | None = None,
) -> str:
    """The text of README.md.

    Args:
        name: What `hf-drs parse --model` takes.
        settings: The entries of the model's config and processor, `parameters` and
            `weights_sha256`.
        record: The run's record, as `shareable_record` gives it.
        manual: The address of the docs folder, if the card can link to it.
    """
    record = record or {}
    is_current = record.get("weights_sha256") == settings["weights_sha256"]
    # What was written about other weights, their licence included, is not said of these.
    written = record.get("card", {}) if is_current else {}
    license = license or written.get("license")
    language = settings.get("language", "en")
    languages = [language, *record.get("recipe", {}).get("other_languages", ())]
    encoder, parent = settings.get("pretrained_encoder"), record.get("parent", {}).get("name", "")
    results = _eval_results(record, settings["release"])
    metadata = ModelCardData(
        language=languages if languages[1:] else language,
        license=license,
        library_name="transformers",
        base_model=parent if "/" in parent else encoder,
        tags=list(dict.fromkeys(["drs-parsing", "semantic-parsing", *tags])),
        model_name=name.rpartition("/")[2] if results else None,
        eval_results=results or None,
    )
    pages = [
        f"[{topic}]({manual}/{page})" if manual else f"{topic} in `docs/{page}`"
        for topic, page in (("the options", "parsing.md"), ("its speed", "benchmarks.md"))
    ]
    example = {
        "release": settings["release"],
        "option": f" --language {language}" * (language != "en"),
        "text": phrases.TEXTS.get(language, "Tom."),
    }
    sections = {
        "Use": (phrases.USAGE + phrases.PIPELINE * ("/" in name)).format(name=name, **example)
        + f"\n\nThe manual of `hf_drs` gives {' and '.join(pages)}.",
        "Results": "\n\n".join(
            [_results(record, settings["release"]), *written.get("results", ())]
        ),
        "Training data": "\n\n".join(_training(record, is_current)),
        "Licences": _bullets(_licences(record, settings, license)),
        "Limits": _bullets(
            [
                f"It reads the language `{'` or `'.join(languages)}`, and writes DRSs of PMB "
                f"release {settings['release']}.",
                *phrases.LIMITS[settings["model_type"]],
                *written.get(
                    "limits", ["Its quality on text unlike its training data is unmeasured."]
                ),
            ]
        ),
    }
    parts = [
        f"---\n{metadata.to_yaml()}\n---",
        f"# {name}",
        _summary(settings),
        description or written.get("description"),
        *(f"## {title}\n\n{text}" for title, text in sections.items()),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _summary(settings: Mapping[str, Any]) -> str:
    network = phrases.NETWORKS[settings["model_type"]]
    summary = (
        f"Parses text into Discourse Representation Structures (DRSs). It is {network}, with "
        f"{settings['parameters']:,} parameters of its own."
    )
    if encoder := settings.get("pretrained_encoder"):
        summary += (
            f" It also loads the first {settings['pretrained_layers']} layers of `{encoder}`."
        )
    if features := settings.get("features"):
        summary += f" It also reads these features of each word: {', '.join(features)}."
    return summary


def _metric(release: str) -> str:
    return {"counter": "COUNTER", "smatch": "Smatch"}[get_release(release).metric]


def _by_language(record: Record) -> dict[str, Record]:
    return {record["recipe"]["language"]: record["dev"], **record["dev"].get("other_languages", {})}


def _eval_results(record: Record, release: str) -> list[EvalResult]:
    """Scores on a user's own files compare with no others, so they stay out of the index."""
    if not record.get("dev") or record["origins"]["dev"] != "pmb":
        return []
    return [
        EvalResult(
            task_type="drs-parsing",
            dataset_type="parallel-meaning-bank",
            dataset_name=f"Parallel Meaning Bank {release}, gold",
            dataset_config=language,
            dataset_split="dev",
            metric_type=measure,
            metric_name=f"{_metric(release)} {title}",
            metric_value=round(100 * dev[measure], 1),
            metric_config=dev["signature"],
        )
        for language, dev in _by_language(record).items()
        for measure, title in phrases.MEASURES.items()
        if measure in dev
    ]


def _results(record: Record, release: str) -> str:
    if not (dev := record.get("dev")):
        return "No score is on record for these weights."
    data = f"the gold dev set of PMB {release}"
    if record["origins"]["dev"] != "pmb":
        data = "a dev set that was given to the run"
    measures = [key for key in phrases.MEASURES if key in dev]
    header = ["Language", "Sentences", *(phrases.MEASURES[key] for key in measures)]
    rows = (
        [language, f"{own['sentences']:,}", *(f"{100 * own[key]:.1f}" for key in measures)]
        for language, own in _by_language(record).items()
    )
    return (
        f"{_metric(release)} on {data}, with a beam of {dev['beams']}. It is one run, with seed "
        f"{record['recipe']['seed']}.\n\n"
        f"{table(header, rows)}\n\nSignature: `{dev['signature']}`"
    )


def _training(record: Record, is_current: bool = True) -> Iterator[str]:
    if not record.get("examples"):
        yield "No record of its training came with these weights."
        return
    if not is_current:
        yield (
            "These weights cannot be shown to be the ones that the run below saved. They may have "
            "been trained further, on other data."
        )
    origins = record.get("origins", {})
    rows = (
        (
            phrases.SOURCES.get(source, source),
            f"{count:,}",
            phrases.ORIGINS.get(origins.get(source), "Unknown"),
        )
        for source, count in record["examples"].items()
    )
    yield table(("Data", "Examples", "From"), rows)
    if dropped := sum(counts.get("held_out", 0) for counts in record.get("dropped", {}).values()):
        where = "all data" if "gold" in record["dropped"] else "the data beside the gold"
        yield f"{dropped:,} dev and test documents were dropped from {where}."
    if notes := record.get("card", {}).get("data"):
        yield _bullets(notes)
    if (parent := record.get("parent")) is not None:
        start = f"`{parent['name']}`" if "name" in parent else "an earlier model"
        yield f"Training began from {start}." + " That had learnt from:" * ("examples" in parent)
        yield from _training(parent)


def _lineage(record: Record) -> Iterator[Record]:
    while record:
        yield record
        record = record.get("parent", {})


def _licences(record: Record, settings: Mapping[str, Any], license: str | None) -> Iterator[str]:
    yield f"The weights: `{license}`." if license else "The weights: no licence has been chosen."
    runs = list(_lineage(record))
    for run in runs[1:]:
        if earlier := run.get("card", {}).get("license"):
            yield f"The weights that training began from: `{earlier}`."
    yield "The code of `hf_drs`: MIT."
    yield (
        f"The {phrases.PMB} (PMB), which defines these DRSs, is the work of the University of "
        "Groningen. Its annotations are under "
        "[ODC-BY 1.0](https://opendatacommons.org/licenses/by/1-0/)."
    )
    used = {origin for run in runs for origin in run.get("origins", {}).values()}
    yield from (credit for origin, credit in phrases.CREDITS.items() if origin in used)
    if settings["model_type"] != "drs-paper":
        yield (
            "The model reads tables made from WordNet 3.0, Copyright 2006 by Princeton University, "
            "under the WordNet licence. Their gloss vectors were made by "
            "`sentence-transformers/all-MiniLM-L6-v2`."
        )
    if settings.get("languages"):
        yield (
            "Its tables of other languages' words come from Wiktionary, Open Dutch WordNet (both "
            "CC BY-SA) and MultiWordNet (CC BY)."
        )
    if encoder := settings.get("pretrained_encoder"):
        yield f"`{encoder}` is not included, and has its own licence."
