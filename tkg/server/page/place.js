// What the page shows is kept in the address's fragment, so that links, reloading and the Back button work.

export const SEARCH = ["q", "mode", "as_of", "from", "to", "all", "doc"];

export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function go(changes) {
  const kept = Object.entries({ ...here(), ...changes }).filter(([name, value]) => value || (name === "q" && value === ""));
  const fragment = `#${new URLSearchParams(kept)}`;
  if (fragment !== location.hash) history.pushState(null, "", fragment);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Replaces the whole search, and leaves the open article as it is. */
export const search = (fields) => go({ ...Object.fromEntries(SEARCH.map((name) => [name, null])), ...fields });

/** A document's id may hold a # of its own. */
export const splitId = (id) => [id.slice(0, id.lastIndexOf("#")), id.slice(id.lastIndexOf("#") + 1)];

export function openEvent(id) {
  const [article, mark] = splitId(id);
  go({ article, mark });
}
