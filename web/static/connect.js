// The "connect phones" page: picks the adapter, and says when a phone arrives.

import { byId, fill, h } from "./dom.js";
import { call } from "./server.js";
import { t } from "./words.js";

let shown;

async function watch() {
  const { ok, body, tag } = await call("/_ui/arrivals");
  if (ok && tag !== shown) {
    shown = tag;
    const arrived = body.arrivals.map((arrival) => h("strong", t("arrived", arrival)));
    fill(byId("arrivals"), arrived.length ? arrived : byId("adapter") && h("p.quiet", t("arrivals-none")));
  }
  setTimeout(watch, 1500);
}

byId("adapter")?.addEventListener("change", async ({ target }) => {
  await call("/_ui/adapter", {}, { query: { address: target.value } });
  location.reload();
});
watch();
