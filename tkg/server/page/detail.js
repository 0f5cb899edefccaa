// An open row: why it has its date, its reports, and the marked article. It lies in the list, right after its line.

import { go, link, NOTHING_OPEN } from "./address.js";
import { get, routeOf } from "./api.js";
import { loadArticle } from "./article.js";
import { dayOf, when } from "./dates.js";
import { button, byId, element, fill, folded, news, section } from "./dom.js";
import { correctDate, joinEvents, moveEvent, splitReport } from "./editing.js";
import { percent, t } from "./language.js";
import { errorText, translated } from "./messages.js";
import { RELATIONS } from "./names.js";
import { byline, dayGroup, lineOf, rowId, stateBadge } from "./rows.js";

const MOST_MENTIONS = 1000;

/** The open row: `{view, row, reports, pane, slot}`, and the `article` in its slot once there is one. */
let open = null;

/** Opens the row that the address names, or closes the open one. `isCurrent` says whether the user has moved on. */
export async function showDetail(view, place, isCurrent, moveFocus) {
  const wasOpen = open?.view === view && open.key === place.row;
  if (!wasOpen) {
    const opened = place.row && (await load(view, place).catch((error) => ({ error })));
    if (!isCurrent()) return;
    close(view, !opened);
    if (!opened) return;
    if (opened.error) return byId("view").querySelector(".timeline")?.before(missing(opened.error));
    const items = opened.reports.map((one) => report(one, opened.row, opened.reports));
    open = { ...opened, view, key: place.row, items, slot: element("div") };
    attach(view, moveFocus);
  }
  await showReport(place, isCurrent, moveFocus && wasOpen, moveFocus);
}

const missing = (error) =>
  element(
    "p.disagreement.pinned",
    { role: "alert" },
    error.status === 404 ? t("That event is no longer in the graph.") : errorText(error),
  );

async function load({ rows }, { row: id, as_of }) {
  const listed = (key) => rows.find((row) => row.cluster === key || row.id === key);
  const found = await get(routeOf("events", listed(id)?.id ?? id));
  const row = listed(id) ?? listed(rowId(found)) ?? found;
  const mentions = row.cluster ? (await get("reports", { id: row.cluster, as_of, limit: MOST_MENTIONS })).items : [row];
  return { row, reports: reportsOf(row, mentions), names: found.entities };
}

/** One report for each article, with the `ids` of all its mentions. Where there is one article, one for each mention. */
function reportsOf(row, mentions) {
  const byArticle = Map.groupBy(mentions, ({ document }) => document);
  const groups = byArticle.size > 1 ? [...byArticle.values()] : mentions.map((one) => [one]);
  const best = (group) =>
    group.find(({ id }) => id === row.id) ?? group.find(({ sentence, title }) => sentence !== title) ?? group[0];
  return groups.map((group) => ({ ...best(group), ids: group.map(({ id }) => id) }));
}

function close(view, returnFocus) {
  const opener = open?.view === view && open.pane.previousElementSibling;
  open?.pane.remove();
  open = null;
  for (const node of document.querySelectorAll(".pinned")) node.remove();
  for (const node of document.querySelectorAll("[data-row].selected")) node.classList.remove("selected");
  if (opener) opener.ariaExpanded = "false";
  if (opener && returnFocus) opener.focus();
}

function attach(view, moveFocus) {
  const { row } = open;
  const nodesOfRow = () => [...document.querySelectorAll(`[data-row="${CSS.escape(row.id)}"]`)];
  if (!view.rows.includes(row)) {
    const pinned = element(
      "div.pinned",
      {},
      element("p.label", {}, t("Not among the rows below")),
      dayGroup([row], { year: true }),
    );
    byId("view").querySelector(".timeline, .notice").before(pinned);
  }
  for (const node of nodesOfRow()) node.classList.add("selected");
  const item = nodesOfRow().find((node) => node.matches("li"));
  item.firstChild.ariaExpanded = "true";
  item.append((open.pane = pane(open)));
  if (moveFocus) {
    open.pane.focus({ preventScroll: true });
    item.firstChild.scrollIntoView({ block: getComputedStyle(open.pane).position === "fixed" ? "nearest" : "start" });
  }
}

function pane({ view, row, reports, names, items, slot }) {
  const x = view.taken.find((taken) => rowId(taken) !== rowId(row));
  const edit = (text, action) => button(text, action, { "data-key": `edit ${text}` });
  return element(
    "section",
    { id: "detail", tabIndex: -1, "aria-label": t("The open event") },
    button("×", () => go(NOTHING_OPEN), { className: "close", "aria-label": t("Close the event") }),
    element("p.when", {}, when(row), stateBadge(row)),
    news("h2.title", lineOf(row)),
    row.disagreement && element("p.disagreement", {}, translated(row.disagreement)),
    row.reason &&
      element(
        "p.meta",
        {},
        element("span", {}, t("Basis: {reason}", { reason: translated(row.reason) })),
        element("span", {}, t("confidence {share}", { share: percent(row.confidence) })),
      ),
    x && why(x, row),
    element(
      "p.onward",
      {},
      link({ q: rowId(row), mode: "before" }, t("What came before")),
      link({ q: rowId(row), mode: "after" }, t("What came after")),
      row.story && link({ story: row.story, row: rowId(row) }, t("Its story")),
      names.map((entity) => link({ entity }, news("span", entity))),
    ),
    element(
      "div.actions",
      { role: "group", "aria-label": t("Correct this event") },
      edit(t("Correct the date"), () => correctDate(row, lineOf(row))),
      row.cluster && [
        edit(t("Join with…"), () => joinEvents(row, view.rows)),
        edit(t("Move to a story…"), () => moveEvent(row)),
      ],
    ),
    section(
      t("{n} report|{n} reports", { n: row.articles }),
      folded("ul.reports", items, 3, t("Show all {n}", { n: reports.length })),
    ),
    slot,
  );
}

function report(one, row, reports) {
  const differs = dayOf(one) !== null && dayOf(one) !== dayOf(row);
  const read = () =>
    open.article?.id === one.document ? open.article.reveal?.() : go({ article: one.document, mark: null });
  return element(
    "li",
    {},
    element(
      "button.report",
      { type: "button", onclick: read },
      byline(one),
      news("span", one.sentence),
      differs && element("span.meta.disputed", {}, t("dates it {date}", { date: when(one, { clock: false }) })),
    ),
    reports.length > 1 &&
      button(t("Split off"), () => splitReport(one), {
        className: "quiet",
        title: t("This report is about another event"),
      }),
  );
}

/** Puts the chosen report's article under the reports, and selects the mark that the address names. */
async function showReport(place, isCurrent, reveal, moveFocus) {
  const { row, reports, items, slot } = open;
  const id = place.article ?? row.document;
  if (open.article?.id !== id) {
    const told = [row, ...reports].find(({ document }) => document === id);
    const article = await loadArticle(id, { told, heading: "h3" }).catch((error) => ({
      content: element("p.problem", {}, errorText(error)),
    }));
    if (!isCurrent()) return;
    open.article = { ...article, id };
    fill(slot, article.content);
    if (reveal) article.reveal?.();
  }
  items.forEach((item, n) => (item.firstChild.ariaCurrent = reports[n].document === id ? "true" : null));
  open.article.select?.(place.mark, moveFocus);
}

/** The chain of evidence from the question's X to this row, fetched when it is asked for. */
function why(x, row) {
  const steps = element("div");
  const step = ({ reason, sentence }) =>
    element("li", {}, translated(reason), sentence && news("blockquote", sentence));
  const show = ({ relation, steps: chain, disagreement }) =>
    fill(
      steps,
      element("p", {}, t("“{a}” is {relation} “{b}”", { a: lineOf(row), relation: RELATIONS[relation], b: lineOf(x) })),
      element("ol", {}, chain.map(step)),
      disagreement && element("p.disagreement", {}, translated(disagreement)),
    );
  const ontoggle = () =>
    steps.hasChildNodes() || get("why", { a: row.id, b: x.id }).then(show, (error) => fill(steps, errorText(error)));
  return element("details.why", { ontoggle }, element("summary", {}, t("Why this order?")), steps);
}
