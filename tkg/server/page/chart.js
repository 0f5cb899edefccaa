// How much was reported on each day of a whole story. Dragging across the chart narrows the period.

import { go, NOTHING_OPEN } from "./address.js";
import { DAY, isoDay, period, ticks, timeOf } from "./dates.js";
import { element } from "./dom.js";
import { t } from "./language.js";

const MOST_BARS = 120;
/** The share of the reports at either end, such as distant background, that may lie off the chart. */
const OUTLIERS = 0.03;

/** `activity` lists `{day, reports}` in order. `rows` are the timeline's, and get a dot each. */
export function chart(activity, rows, place) {
  const days = activity.map(({ day, reports }) => ({ time: timeOf(day), reports }));
  const dated = rows.filter((row) => row.earliest).map((row) => ({ row, time: timeOf(row.earliest.split("T")[0]) }));
  if (days.length < 2) return null;
  const [start, end] = zoomed(place) ?? extent(days, dated);
  const share = (time) => Math.min(1, Math.max(0, (time - start) / (end - start)));
  const at = (node, from, to) => {
    node.style.left = `${100 * share(from)}%`;
    if (to !== undefined) node.style.width = `${100 * (share(to) - share(from))}%`;
    return node;
  };
  const isShown = ({ time }) => start <= time && time < end;

  const [from, to] = [timeOf(place.from), timeOf(place.to) + DAY];
  const brush = at(element("div.brush", { hidden: !from && !to }), from || start, to || end);
  const plot = element(
    "div.plot",
    {},
    brush,
    bars(days.filter(isShown), start, end).map(({ time, length, height }) => {
      const bar = at(element("i.bar"), time, time + length);
      bar.style.height = `${100 * height}%`;
      return bar;
    }),
    dated.filter(isShown).map(({ row, time }) => at(element("i.dot", { "data-row": row.id }), time + DAY / 2)),
  );
  const labels = ticks(start, end, innerWidth < 700 ? 3 : 6)
    .filter(({ time }) => share(time) < 0.92)
    .map(({ time, label }) => at(element("span", {}, label), time));
  listenForDrag(plot, start, end, (first, last) => (at(brush, first, last + DAY).hidden = false));
  const label = t("Reports by day, {period}", { period: period(isoDay(start), isoDay(end - DAY)) });
  return element("div.chart", { role: "img", "aria-label": label }, plot, element("div.axis", {}, labels));
}

function zoomed({ zoom = "" }) {
  const [start, last] = zoom.split("~").map(timeOf);
  return start <= last ? [start, last + DAY] : null;
}

/** The days on which nearly all reports lie, and every row. */
function extent(days, dated) {
  const total = days.reduce((sum, { reports }) => sum + reports, 0);
  let seen = 0;
  const isCentral = ({ reports }) => (seen += reports) > total * OUTLIERS && seen - reports < total * (1 - OUTLIERS);
  const central = days.filter(isCentral);
  const length = central.at(-1).time - central[0].time + DAY;
  const isNear = ({ time }) => time >= central[0].time - length && time <= central.at(-1).time + length;
  const times = [...days.filter(isNear), ...dated].map(({ time }) => time).sort((a, b) => a - b);
  const margin = Math.ceil((times.at(-1) - times[0]) / DAY / 50) * DAY;
  return [times[0] - margin, times.at(-1) + DAY + margin];
}

/** Heights go by the square root, so that a quiet day still shows beside the day of the big news. */
function bars(days, start, end) {
  const length = Math.ceil((end - start) / DAY / MOST_BARS) * DAY;
  const sums = new Map();
  for (const { time, reports } of days) {
    const bin = time - ((time - start) % length);
    sums.set(bin, (sums.get(bin) ?? 0) + reports);
  }
  const most = Math.max(...sums.values());
  return [...sums].map(([time, sum]) => ({ time, length, height: Math.sqrt(sum / most) }));
}

function listenForDrag(plot, start, end, preview) {
  let anchor = null;
  const dayAt = (x) => {
    const { left, width } = plot.getBoundingClientRect();
    const time = start + Math.floor((((x - left) / width) * (end - start)) / DAY) * DAY;
    return Math.min(end - DAY, Math.max(start, time));
  };
  const dragged = ({ clientX }) =>
    anchor !== null && Math.abs(clientX - anchor) > 5 && [anchor, clientX].sort((a, b) => a - b).map(dayAt);
  plot.onpointerdown = (event) => {
    anchor = event.button ? null : event.clientX;
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => dragged(event) && preview(...dragged(event));
  plot.onpointercancel = () => (anchor = null);
  plot.onpointerup = (event) => {
    const days = dragged(event);
    anchor = null;
    if (days) go({ from: isoDay(days[0]), to: isoDay(days[1]), pages: null, ...NOTHING_OPEN });
  };
}
