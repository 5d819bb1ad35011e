// Forms marked data-post send their fields to that API route as JSON, then show the page afresh.

import { fill, h } from "./dom.js";
import { showProblems, writer } from "./server.js";

const write = writer();

for (const form of document.querySelectorAll("form[data-post]")) {
  const refused = h("div", { role: "alert" });
  form.after(refused);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = { ...JSON.parse(form.dataset.body ?? "{}"), ...Object.fromEntries(new FormData(form)) };
    const answer = await write(form.dataset.post, body, { once: true });
    if (answer.ok) location.reload();
    else fill(refused, showProblems(answer.body.problems));
  });
}
