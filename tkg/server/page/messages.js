// The server's reasons, notes and errors in the page's language.
//
// The server writes them in English from fixed templates, joined by "; ". The catalogue's `server` table holds each
// template with its translation, so a message is matched against the templates and written again.

import { dateName } from "./dates.js";
import { catalogue, language, t } from "./language.js";
import { RELATIONS, STATES, STATUSES, TYPES } from "./names.js";

const FIELD = /\{(\w+)[^}]*\}/g;
const LABEL = "BEFORE|AFTER|OVERLAP|UNKNOWN";
/** Quoted words with what they stand for: an event's id, which a reader has no use for, or a time's value. */
const NAMED = /^“([^“”]*)” \((.*)\)$/;
const TIME_FIELDS = ["earlier", "later", "time", "one", "other"];
const LONGEST = 2000;

const WORDS = { ...TYPES, ...STATUSES, ...STATES, ...RELATIONS };

const STATUS_TEXTS = {
  0: t("The server does not answer."),
  400: t("The server cannot use what was entered."),
  401: t("The token is missing or wrong."),
  403: t("The server refuses requests from this address."),
  404: t("The graph has nothing of that name."),
  409: t("That contradicts what is stored."),
  413: t("That is too long."),
  429: t("There were too many requests. Wait a moment."),
  503: t("The database is busy or away. Try again in a moment."),
};

/** The templates with the most fixed words come first, so that a general one cannot take another's message. */
const TEMPLATES = Object.keys(catalogue.server)
  .map((template) => {
    const escaped = template.replace(FIELD, "\0$1\0").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const source = escaped.replace(
      /\0(\w+)\0/g,
      (_, name) => `(?<${name}>${/^(relation|label)$/.test(name) ? LABEL : ".+?"})`,
    );
    return { template, pattern: new RegExp(`^${source}$`, "s"), fixed: template.replace(FIELD, "").length };
  })
  .sort((a, b) => b.fixed - a.fixed);

/** A message in the page's language, or null if a part of it fits no template. */
function translation(message, side) {
  if (message.length > LONGEST) return null;
  const [parts, found] = [message.split(/; (?![^“]*”)/), []];
  for (let n = 0; n < parts.length; n++) {
    // A template may hold a "; " of its own.
    const double =
      n + 1 < parts.length &&
      rewritten(`${parts[n]}; ${parts[n + 1]}`, side, ({ template }) => template.includes("; "));
    found.push(double || rewritten(parts[n], side));
    if (double) n++;
  }
  return found.includes(null) ? null : found.join(language === "en" ? "; " : "；");
}

function rewritten(text, side, isAllowed = () => true) {
  const { template, pattern } = TEMPLATES.find((one) => isAllowed(one) && one.pattern.test(text)) ?? {};
  if (!template) return null;
  const fields = pattern.exec(text).groups;
  const wording = catalogue[side]?.[template] ?? catalogue.server[template];
  return wording.replace(FIELD, (_, name) =>
    template.includes(`“{${name}}”`) ? fields[name] : fieldText(name, fields[name]),
  );
}

function fieldText(name, value) {
  if (Object.hasOwn(WORDS, value)) return WORDS[value];
  const [, words, meaning] = NAMED.exec(value) ?? [];
  if (words)
    return !TIME_FIELDS.includes(name)
      ? t("“{words}”", { words })
      : t("“{words}” ({date})", { words, date: timeValueName(meaning) });
  if (/^“[^“”]*”$/.test(value)) return t("“{words}”", { words: value.slice(1, -1) });
  return rewritten(value) ?? value.replace(/\b\d{4}-\d\d(-\d\d)?(T[\d:]+|T[A-Z]{2})?/g, timeValueName);
}

/** With a `side`, "earlier" or "later", the reason for an order is told as that one of the two events sees it. */
export const translated = (message, side) => translation(message, side) ?? message;

export const correctionText = ({ description }) => translated(description);

/** An error that no template fits is told by its status, unless the server's English will do. */
export function errorText({ text, status, detail }) {
  const own = detail && (translation(detail) ?? (language === "en" && detail));
  return text ?? (own || STATUS_TEXTS[status] || t("Something went wrong on the server."));
}

const PARTS_OF_DAY = {
  MO: t("morning"),
  MI: t("noon"),
  AF: t("afternoon"),
  EV: t("evening"),
  NI: t("night"),
  DT: t("daytime"),
};
const SEASONS = { SP: t("spring"), SU: t("summer"), FA: t("autumn"), WI: t("winter") };
const VAGUE = { PAST_REF: t("in the past"), PRESENT_REF: t("the present"), FUTURE_REF: t("in the future") };

/** A TIMEX3 value in words. */
export function timeValueName(value) {
  const [, date, part] = /^(\d{4}(?:-\d\d){0,2})(?:[T-]([A-Z]{2}|[QHW]\d+)(?:-WE)?)?$/.exec(value) ?? [];
  if (part) {
    const n = +part.slice(1);
    const numbered = { Q: t("quarter {n}", { n }), H: t("half {n}", { n }), W: t("week {n}", { n }) };
    return t("{date}, {part}", {
      date: dateName(date),
      part: PARTS_OF_DAY[part] ?? SEASONS[part] ?? numbered[part[0]],
    });
  }
  if (/^P[T\dX]/.test(value)) return t("a length of time");
  return VAGUE[value] ?? (value && dateName(value) !== value ? dateName(value) : t("no exact date"));
}
