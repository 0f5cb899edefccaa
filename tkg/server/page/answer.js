// The answer to a search: which event was taken, the timeline, and the rows with their evidence.

import { get, routeOf } from "./api.js";
import { when } from "./dates.js";
import { badge, byId, chinese, confidence, counted, element, fill, link, loader } from "./dom.js";
import { go, openEvent } from "./place.js";
import { showTimeline } from "./timeline.js";

const QUESTION = /[?？]|什[么麼]|哪|何[时時]|啥|[之以][前后後]$|[之期][间間]$/;
const SIDES = { before: /[之以]前/, during: /期[间間]/, after: /[之以][后後]/ };
const RELATIONS = {
  BEFORE: "is before",
  AFTER: "is after",
  OVERLAP: "overlaps",
  UNKNOWN: "has no known order with",
  SAME_AS: "is the same event as",
};

const load = loader(byId("answer-status"));

export const routeFor = ({ q = "", mode }) =>
  Object.hasOwn(SIDES, mode) ? mode : QUESTION.test(q.trim()) ? "ask" : "timeline";

/** Without a query, shows the welcome. A refresh keeps the old answer and its view until the new one is in. */
export function showAnswer(query, { refresh = false } = {}) {
  if (!refresh) clear();
  byId("welcome").hidden = Boolean(query);
  if (!query) return load(() => null, clear);
  const limit = refresh && Math.min(Math.max(byId("rows").children.length, 50), 1000);
  return loadPage(query, [], { limit }, refresh);
}

/** The events of an article that is not in the graph. */
export function showUnstored(analysis, onPick) {
  byId("welcome").hidden = true;
  const events = analysis.events.map((event) => ({ ...event, planned: event.status === "future" }));
  return load(() => null, () => {
    clear();
    showTimeline(events.filter((event) => event.status !== "unreal" && !event.same_as), onPick);
  });
}

function clear() {
  fill(byId("taken"));
  fill(byId("rows"));
  byId("more").hidden = true;
  showTimeline([]);
}

function loadPage(query, earlier, paging, keepView) {
  const { mode, ...parameters } = query;
  return load(
    () => get(routeFor(query), { ...parameters, ...paging }),
    (page) => {
      const rows = [...earlier, ...page.items];
      const isTaken = (row) => page.taken.some(({ id }) => id === row.id);
      const others = rows.filter((row) => !isTaken(row));
      fill(byId("taken"), summary(page, rows, query));
      showTimeline([...page.taken.map((row) => ({ ...row, taken: true })), ...others], openEvent, { keepView });
      const subject = routeFor(query) !== "timeline" && page.taken[0];
      const partner = (row, index) => (subject ? page.taken.find(({ id }) => id !== row.id) : rows[index - 1]);
      fill(byId("rows"), rows.map((row, index) => rowItem(row, partner(row, index), query)));
      byId("more").hidden = page.next_offset === null;
      byId("more").onclick = () => loadPage(query, rows, { offset: page.next_offset }, false);
      dispatchEvent(new Event("answered"));
    },
  );
}

function summary({ taken, alternatives, note }, rows, query) {
  const brief = (row) => [element("span.when", {}, when(row)), " ", sentence(row)];
  // An alternative's id takes the place of the whole question, so the side that was asked about becomes the mode.
  const mode = query.mode ?? Object.keys(SIDES).find((side) => SIDES[side].test(query.q ?? ""));
  const choose = (row) => go({ q: row.id, mode });
  return [
    taken.map((row) => element("p.subject", {}, badge("taken to be", "taken"), link(() => openEvent(row.id), brief(row)))),
    alternatives.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, `Could also be ${counted(alternatives.length, "other event")}`),
        alternatives.map((row) => element("p", {}, link(() => choose(row), brief(row)))),
      ),
    (note || !rows.length) && element("p.note", {}, note ?? "No events."),
  ];
}

/** The trigger is stressed only where there is no doubt which of its occurrences it is. */
function sentence(row) {
  const parts = row.sentence.split(row.text);
  return chinese("span.sentence", parts.length === 2 ? [parts[0], element("b", {}, row.text), parts[1]] : row.sentence);
}

function rowItem(row, partner, query) {
  const reports = new Map([...row.sources, row].map((source) => [source.document, source]));
  reports.delete(row.document);
  const evidence = element("div.evidence");
  const toggle = (kind, content) => async () => {
    evidence.dataset.kind = evidence.dataset.kind === kind ? "" : kind;
    fill(evidence, evidence.dataset.kind && (await content()));
  };
  const item = element(
    "li.row",
    { onclick: (event) => event.target.closest("button, .evidence") || openEvent(row.id) },
    element("span.when", {}, when(row)),
    element(
      "div",
      {},
      link(() => openEvent(row.id), chinese("strong", row.text)),
      row.planned && badge("planned", "planned"),
      row.status === "ongoing" && badge("ongoing"),
      !row.in_story && badge("another story"),
      sentence(row),
      element(
        "span.small.actions",
        {},
        reports.size > 0 &&
          link(toggle("reports", () => [...reports.values()].map(report)), counted(reports.size, "more report")),
        partner && link(toggle("why", () => explanation(row, partner, query)), "Why?"),
      ),
      routeFor(query) !== "timeline" &&
        element("p.small", {}, confidence(row.confidence), element("span.reason", {}, row.reason), origin(row)),
      row.disagreement && element("p.disagreement", {}, `Reports disagree: ${row.disagreement}`),
      evidence,
    ),
  );
  item.dataset.event = row.id;
  return item;
}

const origin = ({ title, document, published }) =>
  chinese("span.origin", title ?? document, published && ` (${published.slice(0, 10)})`);

const report = (source) =>
  element(
    "p",
    {},
    link(() => openEvent(source.id), origin(source)),
    element("span.small", {}, ` dates it ${when(source)}: `),
    sentence(source),
  );

async function explanation(row, partner, { as_of }) {
  try {
    const { first, second, relation, steps, disagreement, ...why } = await get("why", { a: row.id, b: partner.id, as_of });
    const words = new Map([first, second].flatMap((end) => [end, ...end.sources]).map(({ id, text }) => [id, text]));
    const between = new Set(steps.flatMap((step) => [step.source, step.target]).filter((id) => !words.has(id)));
    await Promise.all([...between].map(async (id) => words.set(id, (await get(routeOf("events", id))).text)));
    const name = (id) => link(() => openEvent(id), chinese("span", words.get(id)));
    const claim = (a, label, b) => [name(a), ` ${RELATIONS[label]} `, name(b), " "];
    return [
      element("p.verdict", {}, claim(first.id, relation, second.id), relation !== "UNKNOWN" && confidence(why.confidence)),
      disagreement && element("p.disagreement", {}, `Reports disagree: ${disagreement}`),
      element(
        "ol",
        {},
        steps.map((step) =>
          element(
            "li",
            {},
            claim(step.source, step.relation, step.target),
            confidence(step.confidence),
            element("span.reason", {}, step.reason),
            chinese("p.small", step.sentence),
          ),
        ),
      ),
    ];
  } catch (error) {
    return element("p.status.error", {}, error.message);
  }
}
