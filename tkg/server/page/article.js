// An article with its times and events marked, and the corrections that were made on it.

import { go, link, splitId } from "./address.js";
import { get, getArticle } from "./api.js";
import { correctionList } from "./corrections.js";
import { dateName, when } from "./dates.js";
import { badge, button, element, news, outsideLink, section } from "./dom.js";
import { addEvent, correctPublished, removeArticle } from "./editing.js";
import { inspector, relationsOf } from "./inspector.js";
import { t } from "./language.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export async function articleView({ article: id }) {
  const { content, select, title } = await loadArticle(id, { heading: "h1" });
  return { title, select, content: element("div.narrow", {}, content) };
}

export async function loadArticle(id, options) {
  const [analysis, corrections] = await Promise.all([getArticle(id), get("corrections", { doc: id, limit: 1000 })]);
  return drawArticle(analysis, { ...options, corrections: corrections.items, onPick: (mark) => go({ mark }) });
}

/**
 * Gives the article's `content`, a function to `select` one of its marks, and one to `reveal` the sentence of `told`,
 * the report by which the reader came. An article that is not stored has no `version`, and cannot be corrected.
 */
export function drawArticle(analysis, { heading, told, corrections = [], onPick }) {
  const { id, title, text, times, events, title_events = [], version } = analysis;
  const toldId = told && splitId(told.id)[1];
  const body = news("div.text", paragraphs(text, [...times, ...events], sentenceSpan(analysis, told)));
  const content = element(
    "article",
    { id: "article", tabIndex: -1 },
    title
      ? news(`${heading}.title`, pieces(Array.from(title), owners(title, title_events), 0))
      : element(`${heading}.title`, {}, t("Untitled")),
    facts(analysis),
    version &&
      element(
        "div.actions",
        { role: "group", "aria-label": t("Correct this article") },
        button(t("Mark a missed event"), () => addEvent(analysis, selectedSpan(body)), {
          "data-key": "add",
          onpointerdown: (event) => event.preventDefault(),
        }),
        button(t("Correct the publication date"), () => correctPublished(analysis), { "data-key": "published" }),
        button(t("Delete the article"), () => removeArticle(analysis), { className: "risky" }),
      ),
    body,
    legend(),
    version && events.length > 0 && element("p", {}, link({ doc: id }, t("This article's own timeline"))),
    corrections.length > 0 && section(t("Corrections of this article"), correctionList(corrections)),
  );
  const marks = [...content.querySelectorAll("[data-mark]")];
  const marksOf = (mark) => marks.filter((node) => node.dataset.mark === mark);
  for (const node of marksOf(toldId)) node.classList.add("told");
  listenToMarks(content, marks, marksOf(toldId)[0] ?? marks[0], onPick);
  if (version) offerSelectedWords(body, (span) => addEvent(analysis, span));

  let selected;

  function select(mark, moveFocus) {
    if (mark === selected) return;
    const [previous] = marksOf(selected);
    const relations = relationsOf(analysis, (selected = mark));
    content.querySelector(".inspector")?.remove();
    content.classList.toggle("has-relations", relations.size > 0);
    for (const node of marks) {
      node.ariaPressed = String(node.dataset.mark === mark);
      node.dataset.relation = relations.get(node.dataset.mark)?.relation ?? "";
    }
    const [node] = marksOf(mark);
    const panel = node && inspector(analysis, mark, relations, onPick);
    node?.closest("p, .title").after(panel);
    if (!moveFocus) return;
    (panel ?? previous)?.focus({ preventScroll: true });
    (panel?.firstChild ?? previous)?.scrollIntoView({ block: "nearest" });
  }

  function reveal() {
    content.focus({ preventScroll: true });
    (marksOf(toldId)[0] ?? content).scrollIntoView({ block: "center" });
  }

  return { title: title || t("Untitled"), content, select, reveal };
}

function facts({ publisher, published, url, version, inference }) {
  return element(
    "p.meta",
    {},
    !version && badge(t("not stored")),
    publisher && news("span", publisher),
    element(
      published ? "span" : "span.disputed",
      {},
      published ? dateName(published) : t("No publication date, so words such as “yesterday” stay undated"),
    ),
    outsideLink(url, t("The original")),
    !inference && badge(t("not ordered yet")),
  );
}

function legend() {
  const relation = (name, label) => element("span.event.related", { "data-relation": name }, label);
  return element(
    "p.meta.legend",
    {},
    element("span.time", {}, t("time")),
    element("span.event", {}, t("event")),
    relation("AFTER", t("earlier")),
    relation("OVERLAP", t("simultaneous")),
    relation("BEFORE", t("later")),
    element("span", {}, t("Choose a marked word to check or correct it.")),
  );
}

/** Where the sentence of a report lies in the text, in code points. */
function sentenceSpan({ text, events }, told) {
  const event = told && events.find(({ id }) => id === splitId(told.id)[1]);
  if (!event) return null;
  const characters = Array.from(text);
  const at = text.lastIndexOf(told.sentence, characters.slice(0, event.start).join("").length);
  const start = Array.from(text.slice(0, at)).length;
  return at < 0 ? null : { start, end: start + Array.from(told.sentence).length };
}

/** The record that each code point belongs to. An event may lie within a time (震后第三天), and is laid over it. */
function owners(text, records) {
  const found = new Array(Array.from(text).length).fill(null);
  for (const record of records) found.fill(record, record.start, record.end);
  return found;
}

function paragraphs(text, records, sentence) {
  const [characters, owner, found] = [Array.from(text), owners(text, records), []];
  for (let start = 0, end; start < characters.length; start = end + 1) {
    end = characters.indexOf("\n", start);
    if (end < 0) end = characters.length;
    const part = (from, to) => pieces(characters.slice(from, to), owner, from);
    const [from, to] = [sentence?.start, sentence?.end].map((offset) => Math.min(end, Math.max(start, offset ?? 0)));
    const parts = [part(start, from), from < to && element("span.sentence", {}, part(from, to)), part(to, end)];
    if (characters.slice(start, end).join("").trim()) found.push(element("p", { "data-start": start }, parts));
  }
  return found;
}

/** Characters that begin at `offset`, as plain text and marks. */
function pieces(characters, owner, offset) {
  const found = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    const record = owner[offset + start];
    if (end < characters.length && owner[offset + end] === record) continue;
    const words = characters.slice(start, end).join("");
    const properties = { role: "button", tabIndex: -1, "aria-pressed": false, "data-mark": record?.id };
    found.push(
      record
        ? element(
            record.status ? `span.event.${record.status}` : "span.time",
            { ...properties, title: record.earliest || record.latest ? when(record) : null },
            words,
          )
        : words,
    );
    start = end;
  }
  return found;
}

/** All marks are one Tab stop, and the arrow keys move between them. */
function listenToMarks(content, marks, first, onPick) {
  let stop = first;
  if (stop) stop.tabIndex = 0;
  content.addEventListener("focusin", ({ target }) => {
    if (!marks.includes(target)) return;
    stop.tabIndex = -1;
    (stop = target).tabIndex = 0;
  });
  content.addEventListener("click", ({ target }) => {
    if (marks.includes(target) && getSelection().isCollapsed) onPick(target.dataset.mark);
  });
  content.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!marks.includes(target) || !(key in STEPS || key === "Enter" || key === " ")) return;
    event.preventDefault();
    if (key in STEPS) marks[marks.indexOf(target) + STEPS[key]]?.focus();
    else onPick(target.dataset.mark);
  });
}

/** The offsets of the words that are selected within one paragraph of the text, or null. */
function selectedSpan(body) {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  const around = range?.commonAncestorContainer;
  const paragraph = (around?.closest ? around : around?.parentElement)?.closest("p[data-start]");
  if (!paragraph || !body.contains(paragraph)) return null;
  const before = new Range();
  before.setStart(paragraph, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = +paragraph.dataset.start + Array.from(before.toString()).length;
  return { start, end: start + Array.from(range.toString()).length };
}

/** Shows a button beside words that are selected with the mouse, by which they become an event. */
function offerSelectedWords(body, onAdd) {
  let offer;
  body.addEventListener("pointerup", ({ target }) => {
    if (target === offer) return;
    offer?.remove();
    const span = selectedSpan(body);
    if (!span) return;
    const [words, box] = [getSelection().getRangeAt(0).getBoundingClientRect(), body.getBoundingClientRect()];
    offer = button(t("Mark as an event"), () => (offer.remove(), onAdd(span)), { className: "primary offer" });
    offer.style.top = `${words.bottom - box.top + 6}px`;
    offer.style.left = `${Math.max(0, Math.min(words.left - box.left, box.width - 160))}px`;
    body.append(offer);
  });
}
