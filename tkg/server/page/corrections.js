// Sending a correction, undoing one, and the list of those in force.

import { amend, link, splitId } from "./address.js";
import { get, post, remove, routeOf } from "./api.js";
import { dialog, toast } from "./dialogs.js";
import { badge, button, element } from "./dom.js";
import { t } from "./language.js";
import { correctionText, errorText } from "./messages.js";

let writing = false;

const showChange = () => dispatchEvent(new Event("graphchange"));

/** Runs one write at a time, and drops any that is asked for meanwhile. Resolves to null for those. */
async function once(write) {
  if (writing) return null;
  writing = true;
  try {
    return await write();
  } finally {
    writing = false;
  }
}

/**
 * Sends a correction, and resolves to false if the user took it back when asked. `moves` are the changes to the
 * address that keep the reader with what was corrected.
 */
export async function correct(body, moves = {}) {
  try {
    const made = await once(() => post("correct", body));
    if (!made) return false;
    const before = location.hash;
    amend(moves);
    const after = location.hash;
    const restoreView = () => location.hash === after && history.replaceState(null, "", before);
    toast(
      t("Corrected: {what}", { what: correctionText(made) }),
      button(t("Undo"), () => undo(made, restoreView)),
    );
    showChange();
    return true;
  } catch (error) {
    if (error.code === "stale") return refuseStale();
    if (error.code === "implausible")
      return (await confirmDate(error)) && correct({ ...body, ask_first: false }, moves);
    if (error.corrections?.length) return (await replaceEarlier(error.corrections)) && correct(body, moves);
    throw error;
  }
}

/** For a correction that is made by one click, with no form to show its error in. */
export const correctAtOnce = (body, moves) => correct(body, moves).catch((error) => toast(errorText(error)));

async function refuseStale() {
  const body = element(
    "p",
    {},
    t(
      "The article has changed since this tab loaded it, so nothing was corrected. Load it again, and check before you correct.",
    ),
  );
  if (await dialog({ title: t("This tab is out of date"), body, submit: t("Load it again") })) {
    amend({ mark: null });
    showChange();
  }
  return true;
}

const confirmDate = (error) =>
  dialog({
    title: t("Is this date right?"),
    body: element("p", {}, errorText(error)),
    submit: t("Yes, use it"),
    danger: true,
  });

function replaceEarlier(corrections) {
  const left = [...corrections];
  return dialog({
    title: t("This contradicts earlier corrections"),
    body: element(
      "ul.plain",
      {},
      corrections.map((one) => element("li", {}, correctionText(one))),
    ),
    submit: t("Undo those and use this one"),
    danger: true,
    act: async () => {
      for (; left.length; left.shift()) await remove(routeOf("corrections", left[0].id));
      showChange();
    },
  });
}

async function undo(correction, restoreView) {
  try {
    if (!(await once(() => remove(routeOf("corrections", correction.id))))) return;
    restoreView?.();
    toast(t("Undone: {what}", { what: correctionText(correction) }));
  } catch (error) {
    toast(error.status === 404 ? t("That correction has already been undone.") : errorText(error));
  }
  showChange();
}

export function correctionList(corrections, { linked = false } = {}) {
  const item = (one) => {
    const mark = !one.dormant && one.kind !== "remove" && one.events[0] && splitId(one.events[0])[1];
    const text = correctionText(one);
    return element(
      "li",
      {},
      element(
        "div",
        {},
        one.dormant && badge(t("dormant"), "denied"),
        linked && one.kind !== "remove_document" ? link({ article: one.document, mark }, text) : text,
        one.dormant &&
          element("p.meta", {}, t("Its words are no longer in the article. It takes effect again if they return.")),
      ),
      button(t("Undo"), () => undo(one), {
        "aria-label": t("Undo: {what}", { what: text }),
        "data-key": `undo ${one.id}`,
      }),
    );
  };
  return element("ul.corrections", {}, corrections.map(item));
}

export async function correctionsView() {
  const items = [];
  for (let offset = 0; offset !== null;) {
    const page = await get("corrections", { limit: 1000, offset });
    items.push(...page.items);
    offset = page.next_offset;
  }
  items.sort((a, b) => b.dormant - a.dormant);
  const content = element(
    "div.narrow",
    {},
    element("div.heading", {}, element("h1", {}, t("Corrections"))),
    items.length
      ? correctionList(items, { linked: true })
      : element("p.notice", {}, t("There are no corrections yet. Open any event or article to make one.")),
  );
  return { title: t("Corrections"), content };
}
