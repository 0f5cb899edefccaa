// Instants are wall-clock times in the graph's zone. They are handled as UTC so that the browser's zone plays no part.

import { language, t } from "./language.js";

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

const INSTANT = /^(-?\d+)(?:-(\d\d))?(?:-(\d\d))?(?:T(\d\d):(\d\d)(?::(\d\d))?)?$/;

/** Date.UTC alone would take the years 0 to 99 for 1900 to 1999. */
const startOf = (year, month = 0, day = 1) => new Date(0).setUTCFullYear(year, month, day);

/** The start of an ISO year, month, day or instant, in milliseconds; NaN for any other text. */
export function timeOf(iso) {
  const [, year, month = 1, day = 1, hour = 0, minute = 0, second = 0] = INSTANT.exec(iso) ?? [];
  return startOf(+year, month - 1, +day) + (hour * 60 + +minute) * MINUTE + second * 1000;
}

export const isoDay = (time) => new Date(time).toISOString().slice(0, -14);

export const yearOf = (time) => new Date(time).getUTCFullYear();

const formats = new Map();

function format(time, parts) {
  const options = { ...parts, timeZone: "UTC", era: parts.year && yearOf(time) < 1 ? "short" : undefined };
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, options));
  return formats.get(key).format(time);
}

const withYear = (shown) => ({ year: shown ? "numeric" : undefined });
export const yearName = (time) => format(time, withYear(true));
const monthName = (time, year = true) => format(time, { ...withYear(year), month: "short" });
export const dayName = (time, year = true) => format(time, { ...withYear(year), month: "short", day: "numeric" });
export const weekdayName = (time) => format(time, { weekday: "short" });
const clockName = (time) => new Date(time).toISOString().slice(-13, -8);

/** The day within which the bounds lie, or null. */
export function dayOf({ earliest, latest }) {
  return earliest && latest && earliest.slice(0, -9) === latest.slice(0, -9) ? timeOf(earliest.slice(0, -9)) : null;
}

/** The time of day, where the bounds give it to within an hour. */
export function clockOf(bounds) {
  const isExact = dayOf(bounds) !== null && timeOf(bounds.latest) - timeOf(bounds.earliest) < 60 * MINUTE;
  return isExact ? clockName(timeOf(bounds.earliest)) : "";
}

/** Bounds in words, no more exact than they are. With `year` false, the year in which they begin is left out. */
export function when(bounds, { year = true, clock = true } = {}) {
  const [first, last] = [timeOf(bounds.earliest), timeOf(bounds.latest)];
  if (!bounds.earliest) return bounds.latest ? t("by {date}", { date: dayName(last, year) }) : t("undated");
  if (!bounds.latest) return t("{date} or later", { date: dayName(first, year) });
  if (dayOf(bounds) !== null) return `${dayName(first, year)} ${clock ? clockOf(bounds) : ""}`.trim();
  const isWhole = (name) => name(first - 1) !== name(first) && name(last) !== name(last + 1000);
  const name = [yearName, monthName].find(isWhole) ?? dayName;
  if (name(first) === name(last)) return name(first, year);
  return t("{from} to {to}", { from: name(first, year), to: name(last, yearOf(last) !== yearOf(first)) });
}

/** The days from one ISO date or instant to another. Either may be missing. */
export const period = (from, to) =>
  when({ earliest: from && `${from.split("T")[0]}T00:00:00`, latest: to && `${to.split("T")[0]}T23:59:59` });

/** An ISO year, month, day or instant in words. Other text stays as it is. */
export function dateName(iso) {
  const [, year, month, day, hour] = INSTANT.exec(iso) ?? [];
  const time = timeOf(iso);
  if (!year) return iso;
  if (hour) return `${dayName(time)} ${clockName(time)}`;
  return (day ? dayName : month ? monthName : yearName)(time);
}

const DAY_STEPS = [1, 2, 3, 7, 14];
const MONTH_STEPS = [1, 2, 3, 6, ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].map((years) => years * 12)];

/** At most `count` round dates between two times, each with its label. */
export function ticks(start, end, count) {
  const days = (end - start) / DAY / count;
  const step = DAY_STEPS.find((length) => length >= days);
  const months = MONTH_STEPS.find((length) => length * 30.5 >= days) ?? MONTH_STEPS.at(-1);
  const firstMonth = Math.floor((yearOf(start) * 12) / months) * months;
  const times = [];
  for (let n = 0, time; (time = step ? start + n * step * DAY : startOf(0, firstMonth + n * months)) < end; n++) {
    if (time >= start) times.push(time);
  }
  const name = step ? dayName : months < 12 ? monthName : yearName;
  return times.map((time, n) => ({ time, label: name(time, !n || yearOf(time) !== yearOf(times[n - 1])) }));
}
