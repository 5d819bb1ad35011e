// A whole invitation can be pasted as the key, as where the site is installed and has no address bar.

import { required } from "../required.js";
import { address } from "../server.js";

const form = /** @type {HTMLFormElement} */ (required("sign-in"));

form.addEventListener("submit", (event) => {
  const secret = /\/join[^#]*#([\w-]+)/.exec(String(new FormData(form).get("key")))?.[1];
  if (!secret) return;
  event.preventDefault();
  location.assign(`${address("/join")}#${secret}`);
});
