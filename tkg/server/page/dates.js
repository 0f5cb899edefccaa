// Instants are wall-clock times in the graph's zone. They are handled as UTC so that the browser's zone plays no part.

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365.25 * DAY;

const INSTANT = /^(-?\d+)-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)$/;

/** Date.UTC alone would take the years 0 to 99 for 1900 to 1999. */
const startOf = (year, month, day = 1) => new Date(0).setUTCFullYear(year, month, day);

function milliseconds(instant) {
  const [year, month, day, hour, minute, second] = INSTANT.exec(instant).slice(1).map(Number);
  return startOf(year, month - 1, day) + hour * HOUR + minute * MINUTE + second * 1000;
}

/** From the start of the first possible second to the end of the last; an unknown end is infinite. */
export const span = ({ earliest, latest }) => ({
  start: earliest ? milliseconds(earliest) : -Infinity,
  end: latest ? milliseconds(latest) + 1000 : Infinity,
});

const yearOf = (time) => {
  const year = new Date(time).getUTCFullYear();
  return year > 0 ? String(year) : `${1 - year} BCE`;
};
const part = (time, from, to) => new Date(time).toISOString().slice(from, to);
const monthOf = (time) => yearOf(time) + part(time, -20, -17);
const dayOf = (time) => yearOf(time) + part(time, -20, -14);
const clockOf = (time) => part(time, -13, -8);

/** Bounds in words, no more exact than they are. */
export function when(bounds) {
  const { start, end } = span(bounds);
  const last = end - 1000;
  if (!bounds.earliest) return bounds.latest ? `by ${dayOf(last)}` : "undated";
  if (!bounds.latest) return `from ${dayOf(start)}`;
  if (end - start <= MINUTE) return `${dayOf(start)} ${clockOf(start)}`;
  if (end - start < DAY && dayOf(start) === dayOf(last)) return `${dayOf(start)} ${clockOf(start)}–${clockOf(last)}`;
  const unit = [yearOf, monthOf].find((name) => name(start - 1) !== name(start) && name(last) !== name(end)) ?? dayOf;
  return unit(start) === unit(last) ? unit(start) : `${unit(start)} – ${unit(last)}`;
}

const CLOCK_STEPS = [1, 5, 15, 30, 60, 180, 360, 720].map((minutes) => minutes * MINUTE);
const DAY_STEPS = [1, 2, 3, 5, 10, 15].map((days) => days * DAY);
const MONTH_STEPS = [1, 2, 3, 6, ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000].map((years) => years * 12)];

/** Round moments between two times, at least `gap` apart, each with its label. */
export function ticks(start, end, gap) {
  const found = [];
  const step = [...CLOCK_STEPS, ...DAY_STEPS].find((length) => length >= gap);
  if (step) {
    for (let time = Math.ceil(start / step) * step; time < end; time += step) {
      const clock = time % DAY ? clockOf(time) : "";
      found.push({ time, label: clock && found.length ? clock : `${dayOf(time)} ${clock}`.trim() });
    }
    return found;
  }
  const months = MONTH_STEPS.find((count) => (count * YEAR) / 12 >= gap) ?? MONTH_STEPS.at(-1);
  const first = Math.floor((new Date(start).getUTCFullYear() * 12) / months) * months;
  for (let month = first, time; (time = startOf(0, month)) < end; month += months) {
    if (time >= start) found.push({ time, label: months < 12 ? monthOf(time) : yearOf(time) });
  }
  return found;
}
