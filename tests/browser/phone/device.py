"""A phone with the edition: a Chromium whose profile outlasts it."""

from tests.browser.pages import SIZES
from tests.programs import program

ARGUMENTS = ["--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"]
HAS_SNAPSHOT = """() => {
  const script = document.querySelector("script[type=module]").src;
  return caches.match(new URL("snapshot", script)).then(Boolean);
}"""
ASK = """async ([address, body]) => {
  const headers = {"Content-Type": "application/json"};
  const posting = {method: "POST", headers, body: JSON.stringify(body)};
  const answer = await fetch(address, body ? posting : {});
  return [answer.status, await answer.text()];
}"""


class Device:
    """`page` is the outer page, and `site` the frame in which the site is shown."""

    def __init__(self, chromium, profile, host, language="en", size="phone", **options):
        self.url, self.errors, self.context, self.page = host.url, [], None, None
        self._chromium, self._profile = chromium, profile
        self._options = {"locale": language, "viewport": SIZES[size], "has_touch": size == "phone"}
        found = (
            [f"--host-resolver-rules=MAP {host.name} 127.0.0.1:{host.port}"] if host.name else []
        )
        self._options |= {"reduced_motion": "reduce", "args": [*ARGUMENTS, *found], **options}

    def new_tab(self):
        """Starts the browser if it is closed."""
        if not self.context:
            self.context = self._chromium.launch_persistent_context(
                self._profile, executable_path=program("chromium"), **self._options
            )
            self.context.set_default_timeout(120_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("response", self._note_refusal)
        return self.page

    def _note_refusal(self, response):
        """No script may ask for what the edition does not offer."""
        is_of_site = response.url.startswith((f"{self.url}api/", f"{self.url}_ui/"))
        if (
            is_of_site
            and response.status in (404, 500)
            and response.request.resource_type == "fetch"
        ):
            self.errors.append(f"{response.status} {response.url}")

    def open(self, path=""):
        """Opens an address of the edition, as if typed, and waits for the site's page."""
        page = self.page if self.page and not self.page.is_closed() else self.new_tab()
        page.goto(self.url + path)
        page.frame_locator("iframe#site").locator("body:not(.starting) main").wait_for()
        return self.site

    @property
    def site(self):
        return self.page.wait_for_selector("iframe#site", state="attached").content_frame()

    def ask(self, path, body=None):
        """Sends a request as the site's scripts would. Gives its status and text."""
        return tuple(self.site.evaluate(ASK, [self.url + path, body]))

    def wait_until_whole(self):
        """Waits until every file of the published version is on the device."""
        self.page.wait_for_selector("html[data-checked]", state="attached")

    def has_snapshot(self):
        return self.page.evaluate(HAS_SNAPSHOT)

    def processes(self):
        """The browser's processes, each with its `id` and `type`."""
        session = self.context.browser.new_browser_cdp_session()
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    def close(self):
        if self.context:
            self.context.close()
        self.context = self.page = None
