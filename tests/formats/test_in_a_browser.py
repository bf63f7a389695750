import shutil
import socket
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from drs_samples import NAMED, ROUGH

import hf_drs
from hf_drs.cli.main import main
from hf_drs.errors import HfDrsError
from hf_drs.formats import render
from hf_drs.formats.sbn import decode
from hf_drs.parsing import Parser

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def demo():
    pytest.importorskip("gradio", reason="the demo extra is not installed")
    from hf_drs import demo

    return demo


@pytest.fixture(scope="module")
def parser():
    return Parser.load(device="cpu")


def lit(page, within):
    return page.locator(f"{within} .drs-lit").all_inner_texts()


def test_pointing_lights_up_one_figure_even_if_its_sentence_is_spaced_otherwise(browser):
    page = browser.new_page()
    respaced = replace(NAMED, sentence="ø Ida never hoots .")
    page.set_content(render([NAMED, respaced, ROUGH], "html"))
    for number in (1, 2):
        figure = f"figure:nth-of-type({number})"
        page.locator(f"{figure} .drs-head").get_by_text("e1").hover()
        assert lit(page, f"{figure} figcaption") == lit(page, "figcaption") == ["hoots"]
        page.locator(f"{figure} figcaption").get_by_text("Ida").hover()
        assert lit(page, ".drs-boxes") == ["x1"] * 3
    page.mouse.move(0, 0)
    assert not lit(page, "body")


def test_pointing_at_a_referent_lights_up_its_pronouns(browser):
    page = browser.new_page()
    page.set_content(render(hf_drs.parse("Tom left. He was tired."), "html"))
    page.locator("figcaption").get_by_text("Tom").hover()
    assert lit(page, "figcaption") == ["Tom", "He"]


def test_pointing_works_by_touch_and_by_keyboard(browser):
    page = browser.new_page(has_touch=True)
    page.set_content(render(NAMED, "html"))
    page.keyboard.press("Tab")
    assert lit(page, ".drs-boxes") == ["x1"] * 3
    for _ in range(3):
        page.keyboard.press("Tab")
    assert lit(page, "figcaption") == ["hoots"]
    page.locator(".drs-atom", has_text="Agent").get_by_text("x1").tap()
    assert lit(page, "figcaption") == ["Ida"]
    page.locator(".drs-name").first.tap()
    assert not lit(page, "body")


def test_the_page_has_a_filter_and_anchors_and_keeps_the_caption_in_view(browser, tmp_path):
    tall = decode("owl.n.01 " * 200)
    drss = [NAMED, replace(tall, sentence="Many owls.", id="p01/d0002"), NAMED]
    (tmp_path / "page.html").write_text(render(drss, "html"), "utf-8")
    page = browser.new_page()
    page.goto((tmp_path / "page.html").as_uri())
    assert page.evaluate("find('Ida never hoots.')")
    page.get_by_label("Filter").fill("NEVER h")
    assert page.locator("figure:visible a").all_inner_texts() == ["1.", "3."]
    assert page.locator("output").inner_text() == "2 of 3"
    page.evaluate("location.hash = 'drs-2'")
    page.get_by_text("owl.n.01(x150)").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 1000
    assert page.locator("#drs-2 figcaption").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_svg_text_stays_inside_its_picture(browser):
    page = browser.new_page()
    page.set_content(render([NAMED, ROUGH], "svg"))
    margins = page.locator("text").evaluate_all(
        "all => all.map(text => text.ownerSVGElement.width.baseVal.value"
        " - text.getBBox().x - text.getBBox().width)"
    )
    assert len(margins) > 10 and min(margins) > 0


def test_the_demo_parses_what_is_typed_and_stays_on_this_machine(
    browser, demo, parser, monkeypatch
):
    monkeypatch.setenv("GRADIO_SERVER_NAME", "localhost")
    app = demo.build(parser)
    address = demo.launch(app)
    try:
        assert address.startswith("http://127.0.0.1:")
        assert not app.analytics_enabled and not app.share
        page, elsewhere = browser.new_page(), []
        page.route(
            lambda url: not url.startswith(address),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        page.set_default_timeout(15_000)
        page.goto(address)

        def enter(text, awaited):
            page.get_by_label("Text").fill(text)
            page.get_by_role("button", name="Parse").click()
            page.get_by_text(awaited).first.wait_for()

        enter("Mary sang. <b>${1}</b>", 'Name(x1, "mary")')
        assert page.locator("figcaption").inner_text() == "Mary sang. <b>${1}</b>"
        page.locator(".drs-atom", has_text='"mary"').locator("span").first.hover()
        assert lit(page, "figcaption") == ["Mary"]
        page.get_by_role("button", name="Every student").click()
        page.get_by_text("⇒").first.wait_for()
        page.get_by_role("tab", name="SVG").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download drs.svg").click()
        assert download.value.suggested_filename == "drs.svg"
        assert download.value.path().read_text("utf-8") == render(
            parser.parse([demo.EXAMPLES[1]])[0], "svg"
        )

        # Messages show on every tab, and a refusal leaves nothing of the last DRS.
        enter("a" * (demo.MAX_CHARACTERS + 1), "takes up to 20,000 characters")
        page.get_by_role("link", name="Download").wait_for(state="hidden")
        assert not page.locator("figure").count() and not page.get_by_text("student(").count()
        enter(" ", "The text is empty.")

        def choose(menu, option, awaited):
            page.get_by_label(menu, exact=True).click()
            page.get_by_role("option", name=option).click()
            page.get_by_text(awaited).first.wait_for()

        enter("Tom ran.", "Confidence")
        confidence = Parser.load("paper", "cpu").parse(["Tom ran."])[0].confidence
        choose("Model", "paper", f"Confidence {confidence:.2f}")
        assert page.get_by_label("Release").input_value() == "2.2.0"
        assert page.get_by_label("Language").input_value() == "en"
        assert not elsewhere
    finally:
        app.close(verbose=False)


def test_a_port_in_use_is_a_plain_error(demo, parser):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(HfDrsError, match="in use"):
        demo.launch(demo.build(parser), port=taken.getsockname()[1])


def test_without_gradio_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "gradio", None)
    assert main(["demo"]) == 2
    assert ".[demo]" in capsys.readouterr().err


def test_the_space_requires_what_the_package_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = (ROOT / "space/requirements.txt").read_text("utf-8").splitlines()
    assert set(listed) >= set(project["dependencies"])
