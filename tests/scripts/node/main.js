// Runs the site's pages in Node for tests/scripts/page.py. Each line in is an order, and each line out its reply.

import { createInterface } from "node:readline";
import { Tab } from "./tab.js";

const tabs = new Map();
const errors = [];
for (const kind of ["uncaughtException", "unhandledRejection"]) {
  process.on(kind, (error) => errors.push(error?.stack ?? String(error)));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, order, values } = JSON.parse(line);
  if (!tabs.has(id)) tabs.set(id, new Tab());
  const tab = tabs.get(id);
  const result = await (async () => tab[order](...values))().catch((error) => void errors.push(error.stack));
  await tab.wait(0);
  if (order === "close") tabs.delete(id);
  const reply = { result, errors: errors.splice(0), requests: tab.requests.splice(0), goesTo: tab.goesTo };
  console.log(JSON.stringify(reply));
}
