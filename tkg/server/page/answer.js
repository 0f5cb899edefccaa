// What the box gives: a timeline or the answer to a question, with its chart and its controls.

import { go, link, visit } from "./address.js";
import { get } from "./api.js";
import { chart } from "./chart.js";
import { controls } from "./controls.js";
import { dayOf, period, weekdayName, when } from "./dates.js";
import { button, element, news, section } from "./dom.js";
import { storyLinks } from "./front.js";
import { t } from "./language.js";
import { errorText, translated } from "./messages.js";
import {
  articleLinks,
  byline,
  lineOf,
  publishersOf,
  rowId,
  rowLinks,
  stateBadge,
  thisViewWith,
  timeline,
} from "./rows.js";

const PAGE = 100;
const MOST_PAGES = 50;
const QUOTES = 5;

const MODES = { before: t("Before"), during: t("During"), after: t("After") };
/** The kinds of answer that are a date, or the order of two events. The others are lists. */
const SHORT_KINDS = ["when", "first", "last", "order", "gap"];

/** The route and parameters that an address stands for. Words go to /ask, which decides what they are. */
function requestOf(place) {
  const { q, story, entity, doc, from, to, type, publisher, as_of, all, top } = place;
  const route = q && Object.hasOwn(MODES, place.mode) ? place.mode : q ? "ask" : "timeline";
  const parameters = {
    ...{ q, story, entity, doc, from, to, type, publisher, as_of },
    ...(top === "all" ? { detail: true } : { top }),
    all: route !== "timeline" && all,
    taken: route === "ask" && place.taken,
    newest_first: place.order === "newest",
    planned: place.view === "planned",
  };
  return { route, parameters };
}

async function pagesOf({ route, parameters }, count) {
  const answer = await get(route, { ...parameters, limit: PAGE });
  for (let n = 1; n < Math.min(count, MOST_PAGES) && answer.next_offset; n++) {
    const { items, next_offset } = await get(route, { ...parameters, limit: PAGE, offset: answer.next_offset });
    Object.assign(answer, { items: [...answer.items, ...items], next_offset });
  }
  return answer;
}

/** The articles and stories that match the same words. They are an extra, so their failure is no error. */
function related({ q, entity, story, mode, as_of }) {
  const words = mode ? null : (q ?? entity);
  const items = (route, parameters) =>
    words
      ? get(route, parameters).then(
          ({ items }) => items,
          () => [],
        )
      : [];
  return Promise.all([items("search", { q: words, story, as_of, limit: 6 }), items("stories", { q: words, limit: 4 })]);
}

/** The story that an answer tells. One about a name or a wide subject draws on several, and is none of them. */
const storyOf = ({ stories, entity }) => (stories.length === 1 && !entity ? stories[0] : null);

/** The chart shows the whole of what was asked about, whatever the period and the detail. */
async function activityOf({ kind, entity, stories }, { q, story, view, as_of, ...place }) {
  const subject =
    kind === "timeline" && !entity
      ? { q, story, entity: place.entity }
      : entity
        ? { entity }
        : { story: stories[0]?.id };
  if (view || SHORT_KINDS.includes(kind) || !Object.values(subject).some(Boolean)) return [];
  return get("activity", { ...subject, as_of }).then(
    ({ items }) => items,
    () => [],
  );
}

export async function answerView(place) {
  const request = requestOf(place);
  const keepNoMatch = (error) => (error.status === 404 ? error : Promise.reject(error));
  const [answer, [articles, stories]] = await Promise.all([
    pagesOf(request, +place.pages || 1).catch(keepNoMatch),
    related(place),
  ]);
  const isFound = !(answer instanceof Error);
  if (isFound) Object.assign(answer, { story: storyOf(answer), activity: await activityOf(answer, place) });
  const title = titleOf(place, isFound ? answer : {});
  const others = stories.filter(({ id }) => id !== answer.story?.id);
  const aside = [
    isFound && readings(answer, place),
    others.length > 0 && section(t("Related stories"), storyLinks(others)),
    articles.length > 0 && section(t("Related articles"), articleLinks(articles)),
  ];
  const body = isFound ? found(answer, place, request, title) : noMatch(answer, place, articles);
  const content = element(
    "div.columns",
    {},
    element("div", {}, body),
    element("aside", {}, isFound ? aside : aside[1]),
  );
  return { title, content, rows: answer.items ?? [], taken: answer.taken ?? [] };
}

function titleOf(place, { story, taken = [] }) {
  if (place.view === "planned") return t("Diary");
  if (place.q && Object.hasOwn(MODES, place.mode)) {
    return t("{side}: {event}", { side: MODES[place.mode], event: taken[0] ? lineOf(taken[0]) : place.q });
  }
  return (
    place.q ?? place.entity ?? story?.title ?? (place.from || place.to ? period(place.from, place.to) : t("Timeline"))
  );
}

function found(answer, place, request, title) {
  const isShort = SHORT_KINDS.includes(answer.kind) && answer.items.length > 0;
  const showMore = () => go({ pages: (+place.pages || 1) + 1 });
  return [
    heading(answer, place, title),
    isShort ? verdict(answer) : [chart(answer.activity, answer.items, place), controls(answer, place, request, title)],
    answer.note && element("p.note", {}, translated(answer.note)),
    isShort && element("h2.label", {}, t("The evidence")),
    timeline(answer.items),
    isShort && answer.items.length === 1 && quotes(answer.items[0]),
    answer.items.length === 0 && element("p.notice", {}, emptyText(place)),
    answer.next_offset && button(t("Show more"), showMore, { className: "wide", "data-key": "more" }),
  ];
}

function emptyText({ view, from, to, publisher, type }) {
  if (from || to || publisher || type) return t("Nothing is left under these filters.");
  return view === "planned" ? t("The news tells of no plans still to come.") : t("The news tells of nothing here.");
}

function heading({ kind, story, entity, taken }, place, title) {
  const kicker = place.view
    ? t("What is still to come")
    : entity || place.entity
      ? t("Name")
      : kind === "timeline"
        ? t("Timeline")
        : t("Question");
  const isOwnStory = story && place.story && !place.q;
  return element(
    "div.heading",
    {},
    element("p.label", {}, kicker),
    news("h1", title),
    story &&
      element(
        "p.meta",
        {},
        !isOwnStory && link({ story: story.id }, t("Story: {title}", { title: story.title })),
        element("span", {}, period(story.earliest, story.latest)),
        element("span", {}, t("{n} article|{n} articles", { n: story.articles })),
      ),
    taken.length > 0 &&
      kind !== "timeline" &&
      !SHORT_KINDS.includes(kind) &&
      element("div.taken", {}, element("p.label", {}, t("Taken to mean")), rowLinks(taken)),
  );
}

/** The short answer, large, above its evidence. */
function verdict({ kind, items: [first, second], days }) {
  const dated = (row) =>
    element("p", {}, element("span.when", {}, when(row)), stateBadge(row), news("span", lineOf(row)));
  const gap = days !== null && t("{n} day apart|{n} days apart", { n: days });
  if (second && kind === "gap" && gap)
    return element("div.verdict", {}, element("p.large", {}, gap), dated(first), dated(second));
  if (second && (kind === "order" || kind === "gap")) {
    const isKnown = first.latest && second.earliest && first.latest < second.earliest;
    return element(
      "div.verdict",
      {},
      element("p.label", {}, isKnown ? t("First came") : t("Probably first, though their dates overlap")),
      news("p.large.words", lineOf(first)),
      dated(first),
      dated(second),
      gap && element("p.meta", {}, gap),
    );
  }
  const day = dayOf(first);
  return element(
    `div.verdict.${first.state}`,
    {},
    element(
      "p.large",
      {},
      element("span", {}, when(first)),
      day !== null && element("small", {}, weekdayName(day)),
      stateBadge(first),
    ),
    news("p", lineOf(first)),
    element(
      "p.meta",
      {},
      news("span", publishersOf(first)),
      element("span", {}, t("{n} report|{n} reports", { n: first.articles })),
    ),
    first.disagreement && element("p.disagreement", {}, translated(first.disagreement)),
  );
}

function quotes(row) {
  const quote = (report) =>
    element(
      "li",
      {},
      link(thisViewWith({ row: rowId(row), article: report.document }), byline(report), news("span", report.sentence)),
    );
  return element("ul.links.quotes", {}, [row, ...row.sources].slice(0, QUOTES).map(quote));
}

/** The same question about another event. */
function withReading(place, row) {
  return thisViewWith(place.mode ? { q: rowId(row) } : { taken: rowId(row) });
}

/** A timeline has no X, so its alternatives lead to their own stories. */
function readings({ alternatives, kind }, place) {
  const placeFor = kind === "timeline" ? undefined : (row) => withReading(place, row);
  return alternatives.length > 0 && section(t("Or did you mean"), rowLinks(alternatives, placeFor));
}

function noMatch(error, place, articles) {
  const { suggestions = [] } = error;
  const isNarrowed = ["from", "to", "publisher", "type", "as_of"].some((name) => place[name]);
  const widen = () =>
    visit(thisViewWith({ from: null, to: null, zoom: null, publisher: null, type: null, as_of: null }));
  return [
    element("div.heading", {}, element("p.label", {}, t("No match")), news("h1", titleOf(place, {}))),
    element("p.notice", {}, errorText(error), isNarrowed && button(t("Clear the filters"), widen)),
    suggestions.length > 0 && section(t("The nearest events"), rowLinks(suggestions)),
    articles.length > 0 && section(t("Articles with these words"), articleLinks(articles)),
  ];
}
