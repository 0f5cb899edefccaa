// The selected time or event: what is known of it, the reason for each of its edges, and the means to correct them.

import { when } from "./dates.js";
import { badge, byId, chinese, confidence, element, fill, link } from "./dom.js";
import { search } from "./place.js";

const MIRROR = { BEFORE: "AFTER", AFTER: "BEFORE", OVERLAP: "OVERLAP" };
const CHOICES = { BEFORE: "is before", OVERLAP: "overlaps", AFTER: "is after", UNKNOWN: "unknown" };
const NEIGHBOURS = 60;

/** An event's edges by the other event's id, each read as "this event RELATION the other". */
export function relationsOf(analysis, id) {
  const found = new Map();
  for (const edge of analysis.relations) {
    if (edge.source === id) found.set(edge.target, edge);
    if (edge.target === id) found.set(edge.source, { ...edge, relation: MIRROR[edge.relation] });
  }
  return found;
}

/** `correct` sends a correction; an article that is not stored has none. */
export function showInspector(analysis, id, { onPick, correct }) {
  const records = new Map([...analysis.times, ...analysis.events].map((record) => [record.id, record]));
  const name = (other) => link(() => onPick(other), chinese("span", records.get(other).text));
  const record = records.get(id);
  const content = record?.status ? eventDetails(analysis, record, name, correct) : record && timeDetails(record, name);
  fill(byId("inspector"), content).hidden = !record;
}

export function showCorrections(corrections, undo) {
  fill(
    byId("corrections"),
    element("h3", {}, "Corrections"),
    corrections.map(({ id, description }) =>
      element("p.line", {}, element("span.grow", {}, description), element("button", { onclick: () => undo(id) }, "Undo")),
    ),
  ).hidden = !corrections.length;
}

const facts = (...pairs) =>
  element("dl", {}, pairs.map(([term, value]) => value && [element("dt", {}, term), element("dd", {}, value)]));

function timeDetails(time, name) {
  const anchor = time.anchor === "published" ? "the publication time" : time.anchor && name(time.anchor);
  return [
    element("h3", {}, chinese("span", time.text), badge(time.type.toLowerCase())),
    facts(
      ["value", [time.value ?? "none", time.mod && ` (${time.mod.toLowerCase()})`]],
      ["when", (time.earliest || time.latest) && when(time)],
      ["counted from", anchor],
    ),
  ];
}

function eventDetails(analysis, event, name, correct) {
  const id = `${analysis.id}#${event.id}`;
  const status = event.status === "future" ? badge("planned", "planned") : badge(event.status);
  const questions = ["before", "during", "after"].map((mode) => link(() => search({ q: id, mode }), mode));
  return [
    element(
      "h3",
      {},
      chinese("span", event.text),
      badge(event.type),
      status,
      correct && element("span.small.questions", {}, "What happened", questions),
    ),
    facts(
      ["when", element("div.line", {}, when(event), event.time && name(event.time))],
      ...event.args.map(({ role, text }) => [role, chinese("span", text)]),
      ["same as", event.same_as && name(event.same_as)],
    ),
    correct && dateForm(id, correct),
    element("ul.edges", {}, edges(analysis, event, name, correct)),
  ];
}

function dateForm(event, correct) {
  const date = element("input", { required: true, placeholder: "the right date", ariaLabel: "The right date" });
  const onsubmit = (submit) => {
    submit.preventDefault();
    correct({ event, date: date.value });
  };
  return element("form.line.date", { onsubmit }, date, element("button", {}, "Correct the date"));
}

function edges(analysis, event, name, correct) {
  const relations = relationsOf(analysis, event.id);
  const position = analysis.events.indexOf(event);
  const listed = (other, index) => other !== event && (relations.has(other.id) || Math.abs(index - position) <= NEIGHBOURS);
  return analysis.events.filter(listed).map((other) => {
    const edge = relations.get(other.id);
    const relation = edge?.relation ?? "UNKNOWN";
    const [a, b] = [event, other].map(({ id }) => `${analysis.id}#${id}`);
    const save = element("button.primary", { hidden: true, onclick: () => correct({ a, relation: choice.value, b }) }, "Save");
    const choice = element(
      "select",
      {
        disabled: !correct,
        ariaLabel: `${event.text} and ${other.text}`,
        onchange: () => (save.hidden = choice.value === relation),
      },
      Object.entries(CHOICES).map(([value, words]) => element("option", { value, selected: value === relation }, words)),
    );
    const reason = edge && [confidence(edge.confidence), element("span.reason", {}, edge.reason)];
    const item = element("li", {}, choice, name(other.id), element("span.small", {}, save, reason));
    item.dataset.id = other.id;
    return item;
  });
}
