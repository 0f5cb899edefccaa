// Ties the views to the address: each change of it loads what is not on the screen yet.

import { go, here, listedBy, NOTHING_OPEN } from "./address.js";
import { answerView } from "./answer.js";
import { articleView } from "./article.js";
import { correctionsView } from "./corrections.js";
import { showDetail } from "./detail.js";
import { button, byId, element, fill } from "./dom.js";
import { frontPage, storiesView } from "./front.js";
import { language, t } from "./language.js";
import { drawMasthead, updateMasthead } from "./masthead.js";
import { errorText } from "./messages.js";
import { pasteView } from "./paste.js";

const VIEWS = { stories: storiesView, planned: answerView, corrections: correctionsView, paste: pasteView };
const QUERY = ["q", "story", "entity", "doc", "from", "to"];
/** The names that narrow or order a list. Changing them leaves the reader where they are on the page. */
const CONTROLS = ["from", "to", "zoom", "top", "order", "publisher", "type", "as_of", "pages"];

const main = byId("view");
const scrolled = new Map();

/** What is on the screen: `{place, title, content}`, and the `rows` of a timeline or the `select` of an article. */
let shown = null;
/** Whether the graph was edited since, so that nothing on the screen can be kept. */
let isOutdated = false;
/** The `data-key` of the control that last had the focus. */
let focused;
let turn = 0;

function viewOf(place) {
  if (Object.hasOwn(VIEWS, place.view)) return VIEWS[place.view];
  if (QUERY.some((name) => place[name])) return answerView;
  return place.article ? articleView : frontPage;
}

/** Two addresses with one key differ only in what is open. */
const keyOf = (place) => (viewOf(place) === articleView ? place.article : listedBy(place));

function isSameSubject(a, b) {
  const bare = (place) => ({ ...place, ...Object.fromEntries(CONTROLS.map((name) => [name, null])) });
  return viewOf(a) === viewOf(b) && keyOf(bare(a)) === keyOf(bare(b));
}

function failedView(error) {
  if (error.status === undefined) reportError(error);
  const title = t("This cannot be shown");
  const message = element("p", { role: "alert" }, errorText(error));
  return {
    title,
    content: element("div.notice", {}, element("h1", {}, title), message, button(t("Try again"), reload)),
  };
}

function reload() {
  isOutdated = true;
  follow();
}

/** Shows what the address asks for. If the address changes meanwhile, the later call takes over. */
async function follow() {
  const [place, mine] = [here(), ++turn];
  const isCurrent = () => mine === turn;
  updateMasthead(place);
  main.ariaBusy = "true";
  if (isOutdated || !shown || keyOf(place) !== keyOf(shown.place)) {
    const view = await viewOf(place)(place).catch(failedView);
    if (isCurrent()) await replaceView({ ...view, place }, isCurrent);
  } else {
    await showOpened(place, isCurrent, true);
  }
  if (isCurrent()) main.ariaBusy = null;
}

/** After an edit or a change of the controls, the reader stays where they were. Another subject starts afresh. */
async function replaceView(view, isCurrent) {
  const { place } = view;
  const isNew = !shown || !isSameSubject(place, shown.place);
  const [isFirst, key, position, panePosition] = [!shown, focused, scrollY, byId("detail")?.scrollTop];
  if (shown) scrolled.set(keyOf(shown.place), scrollY);
  [shown, isOutdated] = [view, false];
  document.title = `${view.title} · tkg`;
  fill(main, view.content);
  scrollTo(0, isNew ? (scrolled.get(keyOf(place)) ?? 0) : position);
  await showOpened(place, isCurrent, isNew);
  if (!isCurrent() || isFirst) return;
  if (!isNew) {
    scrollTo(0, position);
    byId("detail")?.scrollTo(0, panePosition);
  }
  if (!main.contains(document.activeElement)) focusTarget(isNew, key).focus({ preventScroll: true });
}

function showOpened(place, isCurrent, moveFocus) {
  return shown.rows ? showDetail(shown, place, isCurrent, moveFocus) : shown.select?.(place.mark, moveFocus);
}

/** The heading of a new subject; else the control that was used, or the nearest thing that is left of it. */
function focusTarget(isNew, key) {
  if (isNew) return Object.assign(main.querySelector("h1"), { tabIndex: -1 });
  return main.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? byId("detail") ?? byId("article") ?? main;
}

function onKey(event) {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    byId("words").select();
  } else if (event.key === "Escape" && (here().mark || here().row)) {
    go(here().mark ? { mark: null } : NOTHING_OPEN);
  }
}

/** The second click of a double click would repeat the action, or hit whatever the first has put under the pointer. */
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button, a")) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.documentElement.lang = language;
history.scrollRestoration = "manual";
addEventListener("popstate", follow);
addEventListener("graphchange", reload);
main.addEventListener("focusin", ({ target }) => (focused = target.dataset.key));
addEventListener("keydown", onKey);
addEventListener("click", dropSecondClick, { capture: true });
drawMasthead();
follow();
