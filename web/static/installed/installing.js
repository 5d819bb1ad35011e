// Starts the worker that opens pages with no network, and lists what this device holds.

import { fill } from "../dom.js";
import { isInstallable, keptMatches } from "./device.js";

// A private window may refuse, and then the site works as it does on plain HTTP.
if (isInstallable) navigator.serviceWorker.register("/_ui/worker.js", { scope: "/" }).catch(() => null);

const place = document.getElementById("kept");
const matches = place ? keptMatches("all" in place.dataset) : [];
if (matches.length) fill(place, matches);
