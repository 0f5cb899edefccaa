// The head of every view: skip links, the one search box, the sections and the choice of language.

import { fragmentOf, visit } from "./address.js";
import { button, byId, element, fill, select } from "./dom.js";
import { LANGUAGES, language, switchLanguage, t } from "./language.js";

const SECTIONS = {
  stories: t("Stories"),
  planned: t("Diary"),
  corrections: t("Corrections"),
  paste: t("Paste an article"),
};

export function drawMasthead() {
  const words = element("input", {
    id: "words",
    type: "search",
    maxLength: 2000,
    autocomplete: "off",
    enterKeyHint: "search",
    placeholder: t("A name, a story or a question"),
    "aria-label": t("A name, a story or a question"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    visit({ q: words.value.trim() });
  };
  const sections = Object.entries(SECTIONS).map(([view, name]) => element("a", { href: fragmentOf({ view }) }, name));
  fill(
    byId("masthead"),
    button(t("Skip to the content"), () => byId("view").focus(), { className: "skip" }),
    button(t("Skip to the open article"), () => byId("article").focus(), { className: "skip to-article" }),
    element("a.brand", { href: "#" }, element("b", {}, "tkg"), element("span", {}, t("News timelines"))),
    element("form", { role: "search", onsubmit }, words, element("button.primary", {}, t("Search"))),
    element("nav", { "aria-label": t("Sections") }, sections),
    select(LANGUAGES, language, {
      "aria-label": "语言 Language",
      onchange: ({ target }) => switchLanguage(target.value),
    }),
  );
}

let lastWords;

export function updateMasthead(place) {
  // With `mode`, q may be an id, which means nothing to a reader.
  const words = place.mode ? "" : (place.q ?? place.entity ?? "");
  if (words !== lastWords) byId("words").value = lastWords = words;
  for (const link of byId("masthead").querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === fragmentOf({ view: place.view }) ? "page" : null;
  }
}
