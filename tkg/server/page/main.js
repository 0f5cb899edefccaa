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
let turn = 0;

const subjectOf = (place) => listedBy({ ...place, ...Object.fromEntries(CONTROLS.map((name) => [name, null])) });

function viewOf(place) {
  if (Object.hasOwn(VIEWS, place.view)) return VIEWS[place.view];
  if (QUERY.some((name) => place[name])) return answerView;
  return place.article ? articleView : frontPage;
}

const keyOf = (place) => (viewOf(place) === articleView ? place.article : listedBy(place));

function failedView(error) {
  if (error.status === undefined) reportError(error);
  const again = button(t("Try again"), () => follow({ changed: true }));
  const message = element("p", { role: "alert" }, errorText(error));
  return { title: t("This cannot be shown"), content: element("div.notice", {}, element("h1", {}, t("This cannot be shown")), message, again) };
}

/** Shows what the address asks for. With `changed`, the graph was edited, so that nothing on the screen is kept. */
async function follow({ changed = false } = {}) {
  const [place, mine, last] = [here(), ++turn, shown];
  const focused = document.activeElement?.dataset.key;
  updateMasthead(place);
  main.ariaBusy = "true";
  if (changed || !last || keyOf(place) !== keyOf(last.place)) {
    const view = await viewOf(place)(place).catch(failedView);
    if (mine !== turn) return;
    if (last) scrolled.set(keyOf(last.place), scrollY);
    shown = { ...view, place };
    document.title = `${view.title} · tkg`;
    const isNewSubject = last && (subjectOf(place) !== subjectOf(last.place) || viewOf(place) !== viewOf(last.place));
    const position = isNewSubject ? (scrolled.get(keyOf(place)) ?? 0) : scrollY;
    const panePosition = byId("detail")?.scrollTop;
    fill(main, view.content);
    await showOpened(place, () => mine === turn, !changed);
    if (mine !== turn) return;
    if (changed || !place.row) scrollTo(0, position);
    if (changed) byId("detail")?.scrollTo(0, panePosition);
    restoreFocus(focused, isNewSubject);
  } else {
    await showOpened(place, () => mine === turn, true);
  }
  if (mine === turn) main.ariaBusy = null;
}

function showOpened(place, isCurrent, moveFocus) {
  return shown.rows ? showDetail(shown, place, isCurrent, moveFocus) : shown.select?.(place.mark, moveFocus);
}

/** The control that was used gets the focus back. A new subject starts at its heading. */
function restoreFocus(key, isNewSubject) {
  if (main.contains(document.activeElement)) return;
  const twin = !isNewSubject && key && main.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const heading = isNewSubject && main.querySelector("h1");
  if (heading) heading.tabIndex = -1;
  const fallback = document.activeElement === document.body && key && (byId("detail") ?? main);
  (twin || heading || fallback || null)?.focus({ preventScroll: true });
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
addEventListener("popstate", () => follow());
addEventListener("graphchange", () => follow({ changed: true }));
addEventListener("keydown", onKey);
addEventListener("click", dropSecondClick, { capture: true });
drawMasthead();
follow();
