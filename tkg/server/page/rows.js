// Events and articles as the lines of a list.

import { fragmentOf, go, here, link, NOTHING_OPEN } from "./address.js";
import { clockOf, dateName, dayOf, timeOf, weekdayName, when, yearName, yearOf } from "./dates.js";
import { badge, element, news } from "./dom.js";
import { listOf, t } from "./language.js";
import { STATES } from "./names.js";

const NAMED_PUBLISHERS = 3;

/** The id by which an address names a row. A hypothetical event has no cluster. */
export const rowId = (row) => row.cluster ?? row.id;

export const lineOf = (row) => row.summary || row.sentence;

export const stateBadge = ({ state }) => STATES[state] && badge(STATES[state], state);

/** Where a row is read in its story. */
export const placeOf = (row) => ({ ...(row.story ? { story: row.story } : { doc: row.document }), row: rowId(row) });

export function publishersOf(row) {
  const names = [...new Set([row, ...row.sources].map(({ publisher }) => publisher).filter(Boolean))];
  const shown = listOf(names.slice(0, NAMED_PUBLISHERS));
  return names.length > NAMED_PUBLISHERS ? t("{names} and others", { names: shown, n: names.length }) : shown;
}

/** One line a development, grouped by day, under a heading for each year. */
export function timeline(rows) {
  const days = [];
  for (const row of rows) {
    const key = when(row, { clock: false });
    if (days.at(-1)?.key !== key) days.push({ key, rows: [] });
    days.at(-1).rows.push(row);
  }
  const year = ({ rows: [first] }) => timeOf(first.earliest ?? first.latest);
  const parts = days.map((day, n) => [
    !Number.isNaN(year(day)) &&
      !(n && yearOf(year(days[n - 1])) === yearOf(year(day))) &&
      element("h2.year", {}, yearName(year(day))),
    dayGroup(day.rows),
  ]);
  return element("div.timeline", {}, parts);
}

export function dayGroup(rows, { year = false } = {}) {
  const day = dayOf(rows[0]);
  const name = [when(rows[0], { year, clock: false }), day !== null && element("small", {}, weekdayName(day))];
  return element(
    "div.day",
    {},
    element(day === null ? "p.date.vague" : "p.date", {}, name),
    element("ol", {}, rows.map(line)),
  );
}

function line(row) {
  const toggle = () => go({ ...NOTHING_OPEN, row: opener.ariaExpanded === "true" ? null : rowId(row) });
  const opener = element(
    "button.line",
    { type: "button", onclick: toggle, "aria-expanded": false, "data-key": `row ${rowId(row)}` },
    element("span.summary", {}, stateBadge(row), news("span", lineOf(row))),
    element(
      "span.meta",
      {},
      clockOf(row) && element("span", {}, clockOf(row)),
      publishersOf(row) && news("span", publishersOf(row)),
      row.articles > 1 && element("span", {}, t("{n} report|{n} reports", { n: row.articles })),
      row.disagreement && element("span.disputed", {}, t("reports differ")),
      !row.in_story && element("span", {}, t("another story")),
    ),
  );
  return element(`li.row.${row.state}`, { "data-row": row.id }, opener);
}

/** Rows as a short list of links, each with its date. */
export function rowLinks(rows, placeFor = placeOf, { year = true } = {}) {
  const item = (row) =>
    element(
      "li",
      {},
      element(
        "a",
        { href: fragmentOf(placeFor(row)) },
        element("span.when", {}, when(row, { year, clock: false })),
        element("span", {}, stateBadge(row), news("span", lineOf(row))),
      ),
    );
  return element("ul.dated", {}, rows.map(item));
}

export const byline = ({ publisher, published }) =>
  element("span.meta", {}, publisher && news("span", publisher), published && element("span", {}, dateName(published)));

export function articleLinks(hits) {
  const item = (hit) =>
    element("li", {}, link({ article: hit.document }, news("span", hit.title || hit.snippet), byline(hit)));
  return element("ul.links", {}, hits.map(item));
}

/** The address of this view with some names changed, and nothing open. */
export const thisViewWith = (changes) => ({ ...here(), ...NOTHING_OPEN, pages: null, ...changes });
