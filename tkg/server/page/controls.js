// The controls of a timeline: its detail, order, period and filters, and the ways to take it elsewhere.

import { go, visit } from "./address.js";
import { addressOf, getText } from "./api.js";
import { dateName, period } from "./dates.js";
import { dialog } from "./dialogs.js";
import { button, element, field, segmented, select } from "./dom.js";
import { t } from "./language.js";
import { errorText } from "./messages.js";
import { TYPES } from "./names.js";
import { thisViewWith } from "./rows.js";

const DETAILS = [
  ["8", t("Brief")],
  ["", t("Main")],
  ["60", t("Fuller")],
  ["all", t("Everything")],
];
/** Each format's name, and the ending of its file's name. */
const FORMATS = {
  markdown: ["Markdown", "md"],
  csv: ["CSV", "csv"],
  timelinejs: ["TimelineJS", "json"],
  ics: ["iCalendar", "ics"],
};
const MOST_ROWS = 1000;

export function controls(answer, place, request, title) {
  const isNewest = place.order === "newest";
  return [
    element(
      "div.controls",
      {},
      !place.view && segmented(t("Detail"), DETAILS, place.top ?? "", (top) => go({ top, pages: null })),
      element(
        "div.actions",
        {},
        answer.kind === "timeline" &&
          button(t("Newest first"), () => go({ order: !isNewest && "newest", pages: null }), {
            "aria-pressed": isNewest,
            "data-key": "order",
          }),
        button(t("Filter"), () => filter(answer, place), { "data-key": "filter" }),
        button(t("Export"), () => share(answer, request, title), { "data-key": "export" }),
      ),
    ),
    filtersInForce(place),
  ];
}

function filtersInForce({ from, to, zoom, publisher, type, as_of }) {
  const chip = (text, changes) =>
    button(`${text} ×`, () => visit(thisViewWith(changes)), {
      className: "chip",
      "aria-label": t("Remove the filter {name}", { name: text }),
    });
  const range = from && to && `${from}~${to}`;
  const chips = [
    (from || to) && chip(period(from, to), { from: null, to: null, zoom: null }),
    publisher && chip(publisher, { publisher: null }),
    type && chip(TYPES[type], { type: null }),
    as_of && chip(t("as known on {date}", { date: dateName(as_of) }), { as_of: null }),
    range &&
      zoom !== range &&
      button(t("Zoom the chart to this period"), () => go({ zoom: range }), { className: "quiet", "data-key": "zoom" }),
    zoom && button(t("Show the whole chart"), () => go({ zoom: null }), { className: "quiet", "data-key": "zoom" }),
  ];
  return chips.some(Boolean) && element("div.actions.filters", {}, chips);
}

function filter({ items }, place) {
  const date = (name) => element("input", { type: "date", name, value: place[name] ?? "" });
  const reported = items.flatMap((row) => [row, ...row.sources]).map(({ publisher }) => publisher);
  const publishers = [...new Set([place.publisher, ...reported].filter(Boolean))].map((name) => [name, name]);
  const any = ["", t("Any")];
  dialog({
    title: t("Filter"),
    body: element(
      "div.fields",
      {},
      field(t("From"), date("from")),
      field(t("To"), date("to")),
      field(t("Publisher"), select([any, ...publishers], place.publisher, { name: "publisher" })),
      field(t("Type of event"), select([any, ...Object.entries(TYPES)], place.type, { name: "type" })),
      field(t("Only what was published by"), date("as_of")),
    ),
    submit: t("Apply"),
    act: (values) => visit(thisViewWith({ ...values, zoom: null })),
  });
}

function share({ story }, { route, parameters }, title) {
  const formats = Object.entries(FORMATS).filter(([format]) => format !== "ics" || parameters.planned);
  const choice = select(
    formats.map(([format, [name]]) => [format, name]),
    parameters.planned ? "ics" : "markdown",
    { onchange: load },
  );
  const preview = element("textarea.code", { readOnly: true, rows: 9, lang: "zh", "aria-label": t("Preview") });
  const status = element("span.meta", { role: "status" });
  /** The text as it was sent. A textarea changes the line ends, which CSV and iCalendar prescribe. */
  let loading;

  function load() {
    const mine = (loading = getText(route, { ...parameters, format: choice.value, limit: MOST_ROWS }));
    status.textContent = "";
    mine.then(
      (text) => mine === loading && (preview.value = text),
      (error) => (status.textContent = errorText(error)),
    );
  }

  async function copy(control) {
    control.select();
    // Browsers offer the clipboard only to secure pages, and a newsroom's server may speak plain HTTP.
    await (navigator.clipboard?.writeText(control.value) ?? document.execCommand("copy"));
    status.textContent = t("Copied");
  }

  async function download() {
    // Decoding the response dropped the byte order mark, by which Excel knows UTF-8.
    const blob = new Blob([choice.value === "csv" ? "\ufeff" : "", await loading]);
    const href = URL.createObjectURL(blob);
    element("a", { href, download: `${title.slice(0, 60)}.${FORMATS[choice.value][1]}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function address(label, relative) {
    const input = element("input", { readOnly: true, value: new URL(relative, location.href).href });
    return element(
      "div.copyable",
      {},
      field(label, input),
      button(t("Copy"), () => copy(input), { "aria-label": t("Copy {name}", { name: label }) }),
    );
  }

  load();
  dialog({
    title: t("Export"),
    body: [
      field(t("Format"), choice),
      preview,
      element(
        "div.actions",
        {},
        button(t("Copy"), () => loading.then(() => copy(preview))),
        button(t("Download"), download),
        status,
      ),
      address(t("Link to this view"), location.href),
      story && address(t("Atom feed of this story"), addressOf("changes", { story: story.id, format: "atom" })),
      parameters.planned &&
        address(t("Calendar subscription"), addressOf(route, { ...parameters, format: "ics", limit: MOST_ROWS })),
    ],
  });
}
