// The front page, which shows what the graph holds, and the list of all stories.

import { go, link } from "./address.js";
import { get } from "./api.js";
import { period } from "./dates.js";
import { button, element, folded, news, section } from "./dom.js";
import { t } from "./language.js";
import { rowLinks } from "./rows.js";

const LATEST = 3;
const STORIES_A_PAGE = 40;

const storyFacts = ({ earliest, latest, articles }) =>
  element(
    "span.meta",
    {},
    element("span", {}, period(earliest, latest)),
    element("span", {}, t("{n} article|{n} articles", { n: articles })),
  );

export function storyLinks(stories) {
  const item = (story) => element("li", {}, link({ story: story.id }, news("span", story.title), storyFacts(story)));
  return element("ul.links", {}, stories.map(item));
}

/** The last of a story's main developments that have happened. */
async function latestOf({ id }) {
  const { items } = await get("timeline", { story: id, newest_first: true }).catch(() => ({ items: [] }));
  const past = items.filter(({ state }) => state !== "planned");
  return (past.length ? past : items).slice(0, LATEST);
}

export async function frontPage() {
  const [overview, corrections] = await Promise.all([get("overview"), get("corrections", { dormant: true })]);
  if (!overview.articles) return { title: t("Front page"), content: emptyGraph() };
  const { stories, planned, publishers, questions } = overview;
  const latest = await Promise.all(stories.map(latestOf));
  const story = (one, n) =>
    element(
      "article.story",
      {},
      element("h3", {}, link({ story: one.id }, news("span", one.title))),
      storyFacts(one),
      rowLinks(latest[n]),
    );
  const publisher = ([name, articles]) =>
    element(
      "li",
      {},
      link(publisherPlace(name, overview), news("span", name), element("span.meta", {}, t("{n}", { n: articles }))),
    );
  const content = [
    element(
      "div.heading.front",
      {},
      element("p.label", {}, t("This graph holds the news of")),
      element("h1", {}, period(overview.first_published, overview.last_published)),
      element(
        "p.meta",
        {},
        element("span", {}, t("{n} article|{n} articles", { n: overview.articles })),
        publishers.length > 0 && element("span", {}, t("{n} publisher|{n} publishers", { n: publishers.length })),
      ),
      questions.length > 0 &&
        element(
          "ul.questions",
          { "aria-label": t("Questions to try") },
          questions.map((q) => element("li", {}, link({ q }, news("span", q)))),
        ),
    ),
    corrections.items.length > 0 &&
      element(
        "p.disagreement",
        {},
        link({ view: "corrections" }, t("Some corrections are dormant: their words are no longer in the article.")),
      ),
    element(
      "div.columns.wide-left",
      {},
      section(
        t("Running stories"),
        element("div.stories", {}, stories.map(story)),
        link({ view: "stories" }, t("All stories")),
      ),
      element(
        "aside",
        {},
        planned.length > 0 &&
          section(t("Coming up"), rowLinks(planned), link({ view: "planned" }, t("The whole diary"))),
        publishers.length > 0 &&
          section(
            t("Publishers"),
            folded("ul.counts", publishers.map(publisher), 10, t("Show all {n}", { n: publishers.length })),
          ),
      ),
    ),
  ];
  return { title: t("Front page"), content };
}

const publisherPlace = (publisher, { first_published, last_published }) => ({
  publisher,
  from: first_published?.split("T")[0],
  to: last_published?.split("T")[0],
});

function emptyGraph() {
  const command = (text) => element("pre.code", { tabIndex: 0 }, text);
  return element(
    "div.notice.narrow",
    {},
    element("h1", {}, t("There is no news in this graph yet")),
    element(
      "p",
      {},
      t("Load feeds, pages or files from the command line, with the same --db as this server, and reload this page:"),
    ),
    command("tkg ingest https://news.example/rss.xml inbox/ --every 10m"),
    element("p", {}, t("To look around first, load the example that comes with tkg:")),
    command("tkg ingest examples/newsroom.jsonl"),
    element("p", {}, link({ view: "paste" }, t("Or paste an article"))),
  );
}

export async function storiesView(place) {
  const pages = Math.min(+place.pages || 1, 25);
  const { items, next_offset } = await get("stories", {
    limit: STORIES_A_PAGE * pages,
    newest_first: place.order === "newest",
  });
  const isNewest = place.order === "newest";
  const content = element(
    "div.narrow",
    {},
    element("div.heading", {}, element("h1", {}, t("Stories"))),
    element(
      "div.controls",
      {},
      button(t("Newest first"), () => go({ order: !isNewest && "newest" }), {
        "aria-pressed": isNewest,
        "data-key": "order",
      }),
    ),
    items.length ? storyLinks(items) : element("p.notice", {}, t("The news tells of nothing here.")),
    next_offset &&
      pages < 25 &&
      button(t("Show more"), () => go({ pages: pages + 1 }), { className: "wide", "data-key": "more" }),
  );
  return { title: t("Stories"), content };
}
