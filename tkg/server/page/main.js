// Ties the parts to the address: a search on the left, an article on the right.

import { routeFor, showAnswer, showUnstored } from "./answer.js";
import { get, post, remove, routeOf } from "./api.js";
import { showArticle, showSelection } from "./article.js";
import { byId, link, loader, say } from "./dom.js";
import { relationsOf, showCorrections, showInspector } from "./inspector.js";
import { SEARCH, go, here, search } from "./place.js";
import { reveal } from "./timeline.js";

const searchForm = byId("search");
const pasteForm = byId("paste").querySelector("form");
const loadReader = loader(byId("reader-status"));
// Writes have a loader of their own, so that a click elsewhere cannot hide how one ended.
const send = loader(byId("reader-status"));

let shownSearch;
/** The article on the right: {analysis, stored}. */
let open = null;

function query() {
  const place = here();
  const fields = SEARCH.filter((name) => name in place).map((name) => [name, place[name]]);
  return fields.length ? Object.fromEntries(fields) : null;
}

/** Loads what the address asks for and is not shown yet. */
function follow() {
  const [wanted, { article, mark }] = [query(), here()];
  if (JSON.stringify(wanted) !== shownSearch) {
    shownSearch = JSON.stringify(wanted);
    fillSearchForm(wanted ?? {});
    showAnswer(wanted);
  }
  if (article && !(open?.stored && open.analysis.id === article)) loadArticle(article);
  else loadReader(() => null, article ? () => select(mark) : closeArticle);
}

function fillSearchForm({ q = "", mode = "", as_of = "", from = "", to = "", all }) {
  for (const [name, value] of Object.entries({ q, mode, as_of, from, to })) searchForm.elements[name].value = value;
  searchForm.elements.all.checked = Boolean(all);
  document.title = q ? `${q} · tkg` : "tkg";
  showOptions();
}

const typed = () => Object.fromEntries([...new FormData(searchForm)].map(([name, value]) => [name, value.trim()]));

function showOptions() {
  const isTimeline = routeFor(typed()) === "timeline";
  for (const label of searchForm.querySelectorAll(".for-timeline, .for-question")) {
    label.hidden = label.control.disabled = label.matches(".for-timeline") !== isTimeline;
  }
  searchForm.elements.q.required = !isTimeline;
}

const fetchArticle = (id) => Promise.all([get(routeOf("documents", id)), get("corrections", { doc: id, limit: 1000 })]);

const loadArticle = (id) => loadReader(() => fetchArticle(id), showStored);

function showStored([analysis, corrections]) {
  open = { analysis, stored: true };
  const actions = link(() => search({ doc: analysis.id }), "Its timeline");
  showArticle(analysis, { stored: true, onPick: pick, actions });
  showCorrections(corrections.items, (id) => change(() => remove(routeOf("corrections", id))));
  byId("paste").open = false;
  select(here().mark);
}

function closeArticle() {
  open = null;
  for (const id of ["article", "corrections", "inspector"]) byId(id).hidden = true;
  byId("paste").open = true;
  highlight(null);
}

const pick = (mark) => (open.stored ? go({ mark }) : select(mark));

function select(mark) {
  const { analysis, stored } = open;
  showSelection(mark, relationsOf(analysis, mark));
  const correct = stored && ((correction) => change(() => post("correct", correction)));
  showInspector(analysis, mark, { onPick: pick, correct });
  const id = stored ? `${analysis.id}#${mark}` : mark;
  highlight(id);
  reveal(id);
}

function highlight(id) {
  for (const node of byId("answer").querySelectorAll("[data-event]")) {
    node.classList.toggle("selected", node.dataset.event === id);
  }
}

/** Writes to the graph, then shows the article and the answer as they now stand. */
function change(write) {
  return send(write, () => {
    if (here().article) loadArticle(here().article);
    showAnswer(query(), { refresh: true });
  });
}

function showPasted(analysis) {
  search({ article: null, mark: null });
  // This overtakes the closing of the article that the change of address has begun.
  return loadReader(() => analysis, () => {
    open = { analysis, stored: false };
    byId("corrections").hidden = true;
    showArticle(analysis, { stored: false, onPick: pick });
    showUnstored(analysis, pick);
    select(analysis.events[0]?.id);
  });
}

function showIngested({ items: [{ id, error }] }) {
  if (error) return say(byId("reader-status"), error, "error");
  pasteForm.reset();
  shownSearch = open = null;
  search({ doc: id, article: id, mark: null });
}

searchForm.oninput = showOptions;
searchForm.onchange = ({ target }) => {
  if (["mode", "all"].includes(target.name) && typed().q) searchForm.requestSubmit();
};
searchForm.onsubmit = (event) => {
  event.preventDefault();
  shownSearch = null;
  search(typed());
};
pasteForm.onsubmit = (event) => {
  event.preventDefault();
  const route = event.submitter.value;
  send(() => post(route, Object.fromEntries(new FormData(pasteForm))), route === "ingest" ? showIngested : showPasted);
};
addEventListener("popstate", follow);
addEventListener("answered", () => highlight(`${here().article}#${here().mark}`));
follow();
