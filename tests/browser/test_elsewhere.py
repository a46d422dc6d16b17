"""The player away from its own pages: as a file on disk, and in a frame on another site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from playwright.sync_api import expect

from app.cli import main
from simcore.systolic import simulate
from tests.browser.reading import drawn_registers, expect_cycle, model_registers, settle

SCHEMES = {"os-vs-ws": "light", "six-clocks": "dark", "65-tb": "light"}
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked"); } });
}"""


@pytest.fixture
def profile(browser):
    """A page with no storage. What it says and asks for is listed."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_init_script(NO_STORAGE)
    page = context.new_page()
    page.noise, page.asked = [], []
    page.on("console", lambda message: page.noise.append(message.text))
    page.on("pageerror", lambda error: page.noise.append(str(error)))
    page.on("request", lambda request: page.asked.append(request.url))
    yield page
    assert (page.noise, context.cookies()) == ([], [])
    context.close()


def from_disk(page, folder, *arguments):
    path = folder / "my lecture.html"
    assert CliRunner().invoke(main, ["export", *arguments, "-o", str(path)]).exit_code == 0
    page.context.set_offline(True)
    page.goto(path.as_uri())
    return path.as_uri()


def assert_accessible(page, scheme):
    page.emulate_media(color_scheme=scheme)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_the_exported_player_plays_and_scrubs_with_no_server(profile, tmp_path):
    address = from_disk(profile, tmp_path, "systolic", "dataflow=ws", "t=2")
    run = simulate(dataflow="ws")
    expect_cycle(profile, 2)
    profile.get_by_role("button", name="Step").first.click()
    expect_cycle(profile, 3)
    profile.locator("#scrubber").fill("9")
    expect_cycle(profile, 9)
    assert drawn_registers(profile, 0) == model_registers(run.frame(9))
    profile.wait_for_timeout(150)
    profile.keyboard.press("ArrowLeft")
    profile.wait_for_function("() => document.getAnimations().length > 0")
    profile.locator("#speed").select_option("16")
    profile.get_by_role("button", name="Play").first.click()
    expect_cycle(profile, run.cycles)
    profile.locator("#go [name=t]").fill("5")
    profile.keyboard.press("Enter")
    expect_cycle(profile, 5)
    profile.keyboard.press("l")
    expect(profile.locator(".controls")).to_be_hidden()
    assert [url for url in profile.asked if not url.startswith(("data:", "blob:"))] == [address]


@pytest.mark.parametrize("preset", SCHEMES)
def test_part_of_a_run_plays_as_on_the_server(profile, visit, tmp_path, preset):
    from_disk(profile, tmp_path, preset, "--from", "4", "--to", "8")
    expect_cycle(profile, 4)
    for key, t in [("End", 8), ("ArrowRight", 8), ("Home", 4), ("ArrowLeft", 4), ("PageDown", 5)]:
        profile.keyboard.press(key)
        expect_cycle(profile, t)
    settle(profile)
    served = visit(f"/p/{preset}?t=5").locator(".frame").text_content()
    assert profile.locator(".frame").text_content() == served
    assert_accessible(profile, SCHEMES[preset])


@pytest.fixture
def course_site(tmp_path):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("preset", SCHEMES)
def test_the_snippet_plays_in_a_course_page(profile, visit, site, course_site, tmp_path, preset):
    instructor = visit(f'/p/{preset}?t=4&title=My "week" <3>')
    instructor.keyboard.press("s")
    instructor.get_by_role("button", name="Copy to embed").click()
    expect(instructor.get_by_text("Now paste it")).to_be_visible()
    snippet = instructor.evaluate("navigator.clipboard.readText()")
    snippet = snippet.replace("<iframe", '<iframe sandbox="allow-scripts allow-same-origin"')
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    (tmp_path / "index.html").write_text(head + snippet, encoding="utf-8")

    profile.goto(course_site)
    entries, frame = profile.evaluate("history.length"), profile.frame_locator("iframe")
    expect(frame.locator("h1")).to_have_text('My "week" <3>')
    expect_cycle(frame, 4)
    frame.get_by_role("link", name="Step").click()
    profile.keyboard.press("ArrowRight")
    expect_cycle(frame, 6)
    expect(frame.locator(".caption").first).to_be_in_viewport(ratio=1)
    expect(frame.locator(".controls")).to_be_in_viewport(ratio=1)
    profile.keyboard.press("t")
    expect(frame.locator(".sheet").first).to_be_visible()
    full = frame.get_by_role("link", name="Open").get_attribute("href")
    assert (full.startswith(f"/p/{preset}?"), full.endswith("&view=table&t=6")) == (True, True)
    assert profile.evaluate("history.length") == entries
    assert all(url.startswith((site, course_site)) for url in profile.asked)

    profile.set_viewport_size({"width": 880, "height": 680})
    profile.goto(profile.locator("iframe").get_attribute("src"))
    assert_accessible(profile, SCHEMES[preset])


def test_the_embedded_view_steps_without_scripts(visit):
    page = visit("/embed/systolic?preset=os-vs-ws&t=2", java_script_enabled=False)
    page.get_by_role("link", name="Step").click()
    expect_cycle(page, 3)
    assert "/embed/" in page.url
