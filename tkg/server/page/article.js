// An article with its times and events marked.

import { when } from "./dates.js";
import { badge, byId, chinese, element, fill } from "./dom.js";

export function showArticle(analysis, { stored, onPick, actions }) {
  const { title, published, url } = analysis;
  const address = /^https?:\/\//i.test(url) && URL.canParse(url) && new URL(url);
  fill(
    byId("article"),
    title && chinese("h2", title),
    element(
      "p.small",
      {},
      !stored && badge("not stored"),
      published
        ? element("span", {}, `Published ${published.replace("T", " ")}`)
        : element("span.disagreement", {}, "No publication date, so relative times stay unresolved"),
      address && element("a", { href: address.href, target: "_blank", rel: "noopener noreferrer" }, address.hostname),
      !analysis.inference && badge("not resolved yet"),
      actions,
    ),
    chinese("p.text", marked(analysis, onPick)),
    element(
      "p.small.legend",
      {},
      element("span.time", {}, "time"),
      element("span.event", {}, "event"),
      ["before", "overlap", "after"].map((relation) => element(`span.event.${relation}.related`, {}, relation)),
    ),
  ).hidden = false;
}

/** Colours each event by how it stands to the selected one. */
export function showSelection(id, relations) {
  byId("article").classList.toggle("has-relations", relations.size > 0);
  for (const mark of byId("article").querySelectorAll("mark")) {
    const relation = relations.get(mark.dataset.id)?.relation;
    mark.classList.toggle("selected", mark.dataset.id === id);
    mark.classList.toggle("after", relation === "BEFORE");
    mark.classList.toggle("before", relation === "AFTER");
    mark.classList.toggle("overlap", relation === "OVERLAP");
  }
  byId("article").querySelector("mark.selected")?.scrollIntoView({ block: "nearest" });
}

function marked({ text, times, events }, onPick) {
  // Offsets count code points, and a JavaScript string counts a rare character or an emoji as two.
  const characters = Array.from(text);
  // An event may lie within a time (震后第三天), and is laid over it.
  const owners = new Array(characters.length);
  for (const record of [...times, ...events]) owners.fill(record, record.start, record.end);
  const pieces = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (end < characters.length && owners[end] === owners[start]) continue;
    const words = characters.slice(start, end).join("");
    pieces.push(owners[start] ? mark(owners[start], words, onPick) : words);
    start = end;
  }
  return pieces;
}

function mark(record, words, onPick) {
  const node = element(
    record.status ? `mark.event.${record.status}` : "mark.time",
    {
      tabIndex: 0,
      role: "button",
      title: record.status ? `${record.type}, ${record.status}, ${when(record)}` : (record.value ?? "no value"),
      onclick: () => onPick(record.id),
      onkeydown: (event) => event.key === "Enter" && onPick(record.id),
    },
    words,
  );
  node.dataset.id = record.id;
  return node;
}
