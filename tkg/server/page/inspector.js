// What is known of one marked word: a time's value, or an event's date and its order against the other events.

import { link } from "./address.js";
import { when } from "./dates.js";
import { badge, button, element, folded, news, segmented } from "./dom.js";
import { correctDate, correctOrder, removeEvent } from "./editing.js";
import { percent, t } from "./language.js";
import { timeValueName, translated } from "./messages.js";
import { MIRROR, RELATIONS, STATUSES, TYPES } from "./names.js";

const CONTEXT = 12;
const NEAREST = 6;
const SIDES = { BEFORE: "earlier", AFTER: "later" };

/** How the event stands to each other one, by that one's id. */
export function relationsOf({ relations }, id) {
  const found = new Map();
  for (const edge of id ? relations : []) {
    if (edge.source === id) found.set(edge.target, edge);
    if (edge.target === id) found.set(edge.source, { ...edge, relation: MIRROR[edge.relation] });
  }
  return found;
}

/** A span's words in bold, with a few characters of its sentence on either side. */
export function inContext(characters, { start, end }) {
  const before = characters
    .slice(Math.max(0, start - CONTEXT), start)
    .join("")
    .split(/[。！？\n]/)
    .at(-1);
  const after = characters
    .slice(end, end + CONTEXT)
    .join("")
    .split(/[。！？\n]/)[0];
  const cut = (side) => Array.from(side).length === CONTEXT && "…";
  return news(
    "span.context",
    cut(before),
    before,
    element("b", {}, characters.slice(start, end).join("")),
    after,
    cut(after),
  );
}

export function inspector(analysis, id, relations, onPick) {
  const record = [...analysis.times, ...analysis.events, ...(analysis.title_events ?? [])].find((one) => one.id === id);
  const close = button("×", () => onPick(undefined), { className: "close", "aria-label": t("Close") });
  return element(
    "div.inspector",
    {
      role: "group",
      tabIndex: -1,
      lang: document.documentElement.lang,
      "aria-label": t("About “{words}”", { words: record.text }),
    },
    element(
      "div.top",
      {},
      news("b", record.text),
      record.status && [badge(TYPES[record.type]), badge(STATUSES[record.status])],
      close,
    ),
    record.status ? aboutEvent(analysis, record, relations, onPick) : aboutTime(analysis, record),
  );
}

function aboutTime({ times, events }, time) {
  const anchor = [...times, ...events].find(({ id }) => id === time.anchor);
  return [
    element("p.when", {}, time.earliest || time.latest ? when(time) : timeValueName(time.value)),
    time.anchor &&
      element(
        "p.meta",
        {},
        anchor ? t("Worked out from “{words}”", { words: anchor.text }) : t("Worked out from the publication date"),
      ),
  ];
}

function aboutEvent(analysis, event, relations, onPick) {
  const time = analysis.times.find(({ id }) => id === event.time);
  const stored = analysis.version && { ...event, id: `${analysis.id}#${event.id}`, version: analysis.version };
  return [
    element(
      "p",
      {},
      element("span.when", {}, when(event)),
      time && element("span.meta", {}, t("from “{words}”", { words: time.text })),
    ),
    stored &&
      element(
        "div.actions",
        {},
        button(t("Correct the date"), () => correctDate(stored, event.text), { "data-key": "date of mark" }),
        button(t("This is no event"), () => removeEvent(stored), { className: "risky" }),
        link({ doc: analysis.id, row: stored.id }, t("Its other reports")),
      ),
    analysis.events.includes(event) && analysis.events.length > 1 && orderList(analysis, event, relations, onPick),
  ];
}

/** The other events, the nearest in the text first. Each line reads from the selected event's side. */
function orderList(analysis, event, relations, onPick) {
  const characters = Array.from(analysis.text);
  const distance = (other) => Math.abs(other.start - event.start);
  const others = analysis.events.filter((other) => other !== event).sort((a, b) => distance(a) - distance(b));
  const item = (other) => {
    const { relation = "UNKNOWN", reason, confidence } = relations.get(other.id) ?? {};
    const label = t("“{a}” against “{b}”", { a: event.text, b: other.text });
    const choose = (chosen) => correctOrder(analysis, event, chosen, other);
    return element(
      "li",
      { "data-event": other.id },
      analysis.version
        ? segmented(label, Object.entries(RELATIONS), relation, choose, `order ${other.id}`)
        : badge(RELATIONS[relation]),
      element("button.other", { type: "button", onclick: () => onPick(other.id) }, inContext(characters, other)),
      element(
        "p.meta",
        {},
        element("span", {}, when(other)),
        reason && element("span", {}, translated(reason, SIDES[relation])),
        reason && element("span", {}, percent(confidence)),
      ),
    );
  };
  return [
    element("p.label", {}, t("“{words}” happened…", { words: event.text })),
    folded("ul.orders", others.map(item), NEAREST, t("Show all {n}", { n: others.length })),
  ];
}
