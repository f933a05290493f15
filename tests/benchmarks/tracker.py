"""Times the tracker in Chromium: its start beside a bare Pyodide's, and a tap."""

import statistics
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from measure import Cost, best
from playwright.sync_api import sync_playwright

from scarbook.publish.pdf import find_browser

BARE_PAGE = """<script>
const worker = new Worker("bare.js", { type: "module" });
worker.onmessage = () => (document.documentElement.dataset.ready = "");
</script>"""
BARE_WORKER = 'postMessage((await (await import("./{app}/python.js")).loadPyodide()).version);'
# From a request to the page having stored and drawn its answer, in seconds.
STEP = """(step) => new Promise((resolve) => {
  const start = performance.now();
  engine.addEventListener("message", () => {
    document.body.offsetHeight;
    resolve((performance.now() - start) / 1000);
  }, { once: true });
  document.dispatchEvent(new CustomEvent("request", { detail: { do: "step", step } }));
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/tracker/"
        server.shutdown()


@contextmanager
def first_visit(browser, address):
    page = browser.new_page(viewport={"width": 375, "height": 740})
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_function("'ready' in document.documentElement.dataset", timeout=120_000)
    yield page, Cost(time.perf_counter() - start)
    page.close()


def costs(site):
    """The tracker's start, a bare Pyodide's, and the median hit in a party of four."""
    (app,) = (site / "tracker").glob("app-*")
    (site / "tracker" / "bare.html").write_text(BARE_PAGE)
    (site / "tracker" / "bare.js").write_text(BARE_WORKER.format(app=app.name))
    with serving(site) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())

        def start(name):
            with first_visit(browser, address + name) as (_, cost):
                return cost

        ours, bare = best(partial(start, "index.html"), partial(start, "bare.html"), rounds=3)
        with first_visit(browser, address + "index.html") as (page, _):
            page.evaluate("navigator.serviceWorker.ready")
            newcomer = {"verb": "add", "named": {"sheet": {"max_hp": 400}}}
            for name in "abcd":
                page.evaluate(STEP, newcomer | {"who": [name]})
            fields = {"amount": 3, "type": "fire"}
            hit = {"verb": "event", "id": "damage", "named": {"fields": fields}}
            taps = [page.evaluate(STEP, hit | {"who": [name]}) for name in "abcd" * 20]
    return ours, bare, Cost(statistics.median(taps[50:]))  # once the history is full
