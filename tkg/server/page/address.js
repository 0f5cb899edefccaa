// The address's fragment holds the whole view, so that links, reloading and the Back button show the same thing.

import { element } from "./dom.js";

/** The names that say what is open within a view. All others say what the view lists. */
const SELECTION = ["row", "article", "mark"];

export const NOTHING_OPEN = Object.fromEntries(SELECTION.map((name) => [name, null]));

export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const fragmentOf = (place) => `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;

export const listedBy = (place) => fragmentOf({ ...place, ...NOTHING_OPEN });

/** Shows another view. */
export function visit(place) {
  if (fragmentOf(place) !== (location.hash || "#")) history.pushState(null, "", fragmentOf(place));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Changes a part of this view. */
export const go = (changes) => visit({ ...here(), ...changes });

/** Changes the address without showing anything or adding to the history. */
export const amend = (changes) => history.replaceState(null, "", fragmentOf({ ...here(), ...changes }));

export const link = (place, ...children) => element("a", { href: fragmentOf(place) }, children);

/** An event's id as its article's and its own. An article's id may hold a # too. */
export const splitId = (id) => [id.slice(0, id.lastIndexOf("#")), id.slice(id.lastIndexOf("#") + 1)];
