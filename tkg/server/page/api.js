// The server's routes. Addresses are relative, so the page also works under a proxy's prefix.

import { byId, say } from "./dom.js";

let tokenDialog = null;

export function get(route, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return request(given.length ? `${route}?${new URLSearchParams(given)}` : route, {});
}

export const post = (route, body) =>
  request(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const remove = (route) => request(route, { method: "DELETE" });

export const routeOf = (collection, id) => `${collection}/${encodeURIComponent(id)}`;

async function request(address, options) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(address, { ...options, headers }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.status === 401 && (token !== sessionStorage.getItem("token") || (await askForToken(token)))) {
    return request(address, options);
  }
  if (response.ok) return response.json();
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.detail ?? `the server answered ${response.status}`);
}

/** Whether the user gave one. Requests that are refused together share one dialog. */
function askForToken(refused) {
  const dialog = byId("token");
  tokenDialog ??= new Promise((resolve) => {
    const form = dialog.querySelector("form");
    form.reset();
    say(form.querySelector(".status"), refused ? "that token was refused" : "", "error");
    dialog.returnValue = "";
    dialog.onclose = () => {
      tokenDialog = null;
      if (dialog.returnValue) sessionStorage.setItem("token", form.elements.token.value.trim());
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return tokenDialog;
}
