"""An explorer whose messages are lost, late or repeated. The test carries each one, and keeps the clock."""

import pytest

import gdkit
from gdkit.explorer.page import VIEW_CSS, VIEW_JS

STAND_IN = """
const listeners = {};
window.outbox = [];
window.show = (state) => (window.dispose = render({
  el: document.querySelector("div"),
  model: {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    save_changes() {},
    on: (event, listener) => (listeners[event] = listener),
    send: (request) => outbox.push(request),
  },
}));
window.deliver = ([reply, buffers]) =>
  listeners["msg:custom"](reply, buffers.map((bytes) => Uint8Array.from(bytes)));
"""


class Link:
    """Stands between an explorer in a page and the same explorer in Python."""

    def __init__(self, page):
        self.page = page
        self.python = gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1, 0.25, 1.5], alpha=0.1)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.set_content(
            f'<style>{VIEW_CSS}</style><div></div><script type="module">{VIEW_JS}{STAND_IN}</script>'
        )
        page.evaluate("state => void show(state)", {"opening": self.python.opening, "key": self.python.key})

    def take_requests(self):
        return self.page.evaluate("outbox.splice(0)")

    def answer(self, request):
        replies = []
        self.python.send = lambda reply, buffers=(): replies.append([reply, list(map(list, buffers))])
        self.python._answer(None, request, [])
        return replies[0]

    def deliver(self, reply):
        self.page.evaluate("reply => deliver(reply)", reply)
        self.wait(0.05)  # for the next refresh of the screen

    def carry_all(self, copies=1):
        while requests := self.take_requests():
            for reply in map(self.answer, requests):
                for _ in range(copies):
                    self.deliver(reply)

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def press(self, control, key):
        self.page.locator(control).first.press(key)

    def text(self, part):
        return self.page.locator(part).text_content()

    def is_ready(self):
        return self.page.locator(".gdkit-picture").get_attribute("data-ready") == "true"

    def shows_pythons_start(self):
        return f"Start: {self.python._scene.frame('0')['where']}." in self.text(".hint")


@pytest.fixture
def link(browser):
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield Link(page)
    page.close()
    assert errors == []


@pytest.mark.parametrize("losses", [1, 3])
def test_an_overdue_request_is_asked_again(link, losses):
    for _ in range(losses):
        assert link.take_requests() and "Preparing" in link.text(".progress")
        link.wait(10)
    link.carry_all()
    assert link.is_ready() and link.text(".progress") == ""
    link.wait(600)
    assert link.take_requests() == []


@pytest.mark.parametrize(("control", "outcome"), [("input", "diverged"), (".start", "converged")])
def test_after_a_long_silence_a_move_asks_at_once(link, control, outcome):
    link.wait(615)  # well between two nudges
    link.take_requests()
    link.press(control, "End" if control == "input" else "ArrowDown")
    link.carry_all()
    assert link.is_ready() and link.text(".outcome") == outcome and link.shows_pythons_start()


@pytest.mark.parametrize("lost", ["request", "reply"])
@pytest.mark.parametrize("moves", [1, 2, 3])
def test_a_lost_move_of_the_start_is_made_again(link, lost, moves):
    link.carry_all()
    for key in ["ArrowDown", "ArrowLeft", "ArrowLeft"][:moves]:
        link.press(".start", key)
    place = float(link.page.locator(".start").get_attribute("cy"))
    for request in link.take_requests():
        if lost == "reply":
            link.answer(request)
    link.wait(6)
    link.carry_all()
    assert link.is_ready() and link.shows_pythons_start() and link.python.start[1] < 4
    assert float(link.page.locator(".start").get_attribute("cy")) == pytest.approx(place, abs=1)


def test_a_busy_kernel_is_asked_seldom_and_given_no_more_work(link):
    link.wait(600)
    for key in ["End", "Home"] * 20:
        link.press("input", key)
        link.wait(0.1)
    requests = link.take_requests()
    assert 5 < len(requests) < 30 and not any(request["want"] for request in requests[1:])
    for request in requests:
        link.deliver(link.answer(request))
    assert len(link.page.evaluate("outbox")) == 1
    link.carry_all()
    assert link.is_ready()


def test_repeated_replies_do_no_harm(link):
    link.carry_all(copies=2)
    link.press(".start", "ArrowDown")
    link.carry_all(copies=2)
    assert link.is_ready() and link.shows_pythons_start()


def test_a_late_reply_does_not_bring_back_an_old_start(link):
    link.carry_all()
    link.press(".start", "ArrowDown")
    link.press(".start", "ArrowLeft")
    earlier, later = map(link.answer, link.take_requests())
    link.deliver(later)
    link.deliver(earlier)
    assert link.shows_pythons_start()
    link.carry_all()
    assert link.is_ready() and link.shows_pythons_start()


def test_an_explorer_that_has_been_cleared_stops_asking(link):
    assert link.take_requests()
    link.page.evaluate("dispose()")
    link.wait(600)
    assert link.take_requests() == []
