// The form of each kind of correction. An `event` here has the `id` and the article's `version` that the graph gave.

import { here, NOTHING_OPEN } from "./address.js";
import { get } from "./api.js";
import { correct, correctAtOnce } from "./corrections.js";
import { dateName, dayOf, isoDay, period, timeOf, when } from "./dates.js";
import { dialog } from "./dialogs.js";
import { element, field, fill, news, select } from "./dom.js";
import { inContext } from "./inspector.js";
import { t } from "./language.js";
import { errorText } from "./messages.js";
import { STATUSES, TYPES } from "./names.js";
import { lineOf, rowId } from "./rows.js";

const CHOICES = 8;
const TYPING_PAUSE = 250;

const dateInput = (value) =>
  element("input", {
    name: "date",
    value,
    required: true,
    autocomplete: "off",
    onfocus: ({ target }) => target.select(),
  });

export function correctDate(event, words) {
  dialog({
    title: t("Correct the date"),
    body: [
      news("blockquote", words),
      element("p.meta", {}, t("Now: {date}", { date: when(event) })),
      field(t("When it happened"), dateInput(dayOf(event) === null ? "" : isoDay(dayOf(event)))),
      element(
        "p.meta",
        {},
        t("Such as 2024-03-05, 2024年3月 or 3月5日下午2时. It holds for every report of this event."),
      ),
    ],
    submit: t("Save"),
    act: ({ date }) => correct({ kind: "date", event: event.id, date, ask_first: true, version: event.version }),
  });
}

export function correctOrder({ id, version }, a, relation, b) {
  correctAtOnce({ kind: "order", a: `${id}#${a.id}`, relation, b: `${id}#${b.id}`, version });
}

export function removeEvent({ id, version }) {
  correctAtOnce({ kind: "remove", event: id, version }, { mark: null });
}

export function correctPublished({ id, published, version }) {
  dialog({
    title: t("Correct the publication date"),
    body: [
      element("p.meta", {}, t("Now: {date}", { date: published ? dateName(published) : t("undated") })),
      field(t("When it was published"), dateInput(published?.replace("T", " ") ?? "")),
      element("p.meta", {}, t("Such as 2024-03-05 08:30. Words such as “yesterday” are dated again from it.")),
    ],
    submit: t("Save"),
    act: ({ date }) => correct({ kind: "published", document: id, date, ask_first: true, version }),
  });
}

export function removeArticle({ id, title, version }) {
  dialog({
    title: t("Delete the article"),
    body: [
      title && news("blockquote", title),
      element("p", {}, t("Its reports leave every timeline. You can undo this under Corrections.")),
    ],
    submit: t("Delete"),
    danger: true,
    act: () =>
      correct(
        { kind: "remove_document", document: id, version },
        { ...NOTHING_OPEN, doc: null, view: isListed() ? here().view : "corrections" },
      ),
  });
}

/** Whether the view still has something to show once its open article is gone. */
const isListed = () => here().row && !here().doc;

/** `span` is what the user selected. Without one they type the words, and choose among their places in the text. */
export function addEvent({ id, text, version }, span) {
  const characters = Array.from(text);
  const places = element("div.choices", { role: "radiogroup", "aria-label": t("Where in the text") });
  const words = element("input", { required: true, lang: "zh", autocomplete: "off", oninput: showPlaces });
  words.value = span ? characters.slice(span.start, span.end).join("") : "";

  function showPlaces() {
    const wanted = Array.from(words.value.trim());
    const starts = wanted.length
      ? [...characters.keys()].filter((at) => wanted.every((one, n) => characters[at + n] === one))
      : [];
    const chosen = starts.find((start) => start >= (span?.start ?? 0)) ?? starts[0];
    const near = starts.filter((_, n) => Math.abs(n - starts.indexOf(chosen)) < 50);
    const place = (start) =>
      choice(
        "span",
        `${start} ${start + wanted.length}`,
        inContext(characters, { start, end: start + wanted.length }),
        start === chosen,
      );
    fill(places, near.map(place));
    words.setCustomValidity(starts.length || !wanted.length ? "" : t("These words are not in the text."));
  }

  showPlaces();
  dialog({
    title: t("Mark a missed event"),
    body: [
      field(t("The words that name the event"), words),
      places,
      element(
        "div.fields",
        {},
        field(t("Type of event"), select(Object.entries(TYPES), "other", { name: "type" })),
        field(t("Status"), select(Object.entries(STATUSES).slice(0, 3), "past", { name: "status" })),
      ),
    ],
    submit: t("Save"),
    act: ({ span: offsets, type, status }) => {
      const [start, end] = offsets.split(" ").map(Number);
      return correct({ kind: "add", document: id, start, end, type, status, version });
    },
  });
}

export function splitReport({ ids, version }) {
  correctAtOnce({ kind: "split", events: ids, version }, { article: null, mark: null });
}

export function joinEvents(row, listed) {
  const apart = (other) => Math.abs(timeOf(other.earliest) - timeOf(row.earliest)) || 0;
  const nearest = [...listed].sort((a, b) => apart(a) - apart(b));
  const { body, chosen } = picker({
    label: t("Search for another event"),
    load: async (q) => (q ? (await get("find", { q, limit: CHOICES + 1 })).items : nearest),
    keep: (other) => other.cluster && rowId(other) !== rowId(row),
    describe: (other) => [news("span", lineOf(other)), element("span.meta", {}, when(other))],
  });
  dialog({
    title: t("Which event is the same as this one?"),
    body: [news("blockquote", lineOf(row)), body],
    submit: t("Join"),
    act: (values) => {
      const other = chosen(values);
      return correct({ kind: "join", a: row.id, b: other.id, version: [row.version, other.version] }, { row: row.id });
    },
  });
}

export function moveEvent(row) {
  const { body, chosen } = picker({
    label: t("Search for a story"),
    load: async (q) => (await get("stories", { q, newest_first: !q, limit: CHOICES + 1 })).items,
    keep: (story) => story.id !== row.story,
    describe: (story) => [news("span", story.title), element("span.meta", {}, period(story.earliest, story.latest))],
    last: t("A new story of its own"),
  });
  dialog({
    title: t("Which story does it belong to?"),
    body: [news("blockquote", lineOf(row)), body],
    submit: t("Move"),
    act: (values) =>
      correct({ kind: "move", event: row.id, story: chosen(values)?.id ?? null, version: row.version }, NOTHING_OPEN),
  });
}

const choice = (name, value, label, checked = false) =>
  element(
    "label",
    {},
    element("input", { type: "radio", name, value, checked, required: true }),
    element("span", {}, label),
  );

/** A search box over a list of choices. `chosen` gives the item of a form's values, or nothing for the `last` choice. */
function picker({ label, load, keep, describe, last }) {
  const list = element("div.choices", { role: "radiogroup", "aria-label": label });
  const search = element("input", {
    type: "search",
    autocomplete: "off",
    oninput: () => (clearTimeout(timer), (timer = setTimeout(show, TYPING_PAUSE))),
  });
  search.onkeydown = (event) => event.key === "Enter" && !event.isComposing && event.preventDefault();
  let [items, timer] = [[], 0];

  async function show() {
    const words = search.value.trim();
    let problem = null;
    const found = await load(words).catch((error) => error.suggestions ?? ((problem = errorText(error)), []));
    if (words !== search.value.trim()) return;
    items = found.filter(keep).slice(0, CHOICES);
    fill(
      list,
      items.map((item, n) => choice("choice", n, describe(item))),
      items.length === 0 && element("p.meta", {}, problem ?? t("No match")),
      last && choice("choice", -1, last),
    );
  }

  function chosen({ choice: number }) {
    if (number === undefined) throw Object.assign(new Error(), { text: t("Choose one first.") });
    return items[number];
  }

  show();
  return { body: [field(label, search), list], chosen };
}
