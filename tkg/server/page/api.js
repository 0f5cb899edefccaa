// The server's routes. Addresses are relative, so the page also works under a proxy's prefix.

import { dialog } from "./dialogs.js";
import { element, field } from "./dom.js";
import { t } from "./language.js";

let waiting = 0;
let tokenDialog = null;

export function addressOf(route, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length ? `${route}?${new URLSearchParams(given)}` : route;
}

export const routeOf = (collection, id) => `${collection}/${encodeURIComponent(id)}`;

export const get = async (route, parameters) => (await request(addressOf(route, parameters))).json();

export const getText = async (route, parameters) => (await request(addressOf(route, parameters))).text();

/** A stored article's analysis, with the `version` that a correction of it names. */
export async function getArticle(id) {
  const response = await request(routeOf("documents", id));
  return { ...(await response.json()), version: response.headers.get("Tkg-Version") };
}

export async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(route, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export const remove = async (route) => (await request(route, { method: "DELETE" })).json();

/** A failure is thrown as an Error with the response's `status` (0 if there is none) and the fields of its JSON. */
async function request(address, options = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  showWaiting(+1);
  const response = await fetch(address, { ...options, headers }).catch(() => null);
  showWaiting(-1);
  if (response?.ok) return response;
  if (response?.status === 401 && (token !== sessionStorage.getItem("token") || (await askForToken(token)))) {
    return request(address, options);
  }
  const failure = (await response?.json().catch(() => null)) ?? {};
  throw Object.assign(new Error(failure.detail), failure, { status: response?.status ?? 0 });
}

function showWaiting(change) {
  waiting += change;
  document.body.classList.toggle("waiting", waiting > 0);
}

/** Resolves to whether the user gave one. Requests that are refused together share one dialog. */
function askForToken(refused) {
  tokenDialog ??= dialog({
    title: t("This server needs a token"),
    body: [
      refused && element("p.problem", {}, t("That token was refused.")),
      field(t("Token"), element("input", { name: "token", type: "password", required: true, pattern: " *[!-~]+ *" })),
    ],
    submit: t("Continue"),
    act: ({ token }) => sessionStorage.setItem("token", token.trim()),
  }).finally(() => (tokenDialog = null));
  return tokenDialog;
}
