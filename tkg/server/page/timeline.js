// The zoomable timeline. An event is a bar over all the time in which it may have happened.

import { DAY, HOUR, MINUTE, YEAR, span, ticks, when } from "./dates.js";
import { byId, chinese, counted, element, fill } from "./dom.js";

// In pixels.
const LANE = 34;
const DOT = 10;
const CHARACTER = 13;
const TICK_GAP = 100;
const OPEN_END = 90;

const LANES_AT_FIRST = 8;
const NARROWEST = 10 * MINUTE;
const WIDEST = 20_000 * YEAR;

const chart = byId("chart");
let items = [];
let unfolded = false;
let view = { start: 0, end: DAY };

/** `events` are rows; one with `taken` is the subject of the question. */
export function showTimeline(events, onPick, { keepView = false } = {}) {
  const dated = events.filter((event) => event.earliest || event.latest);
  const hadItems = items.length > 0;
  items = dated.map((event) => ({ event, ...span(event), node: mark(event, onPick) }));
  items.sort((a, b) => Boolean(b.event.taken) - Boolean(a.event.taken) || anchor(a) - anchor(b));
  byId("timeline").hidden = !items.length;
  const undated = events.length - dated.length;
  byId("undated").textContent = undated ? `${counted(undated, "undated event")} not drawn` : "";
  fill(byId("marks"), items.map((item) => item.node));
  unfolded &&= keepView;
  if (keepView && hadItems) draw();
  else if (items.length) frame(mainStretch());
}

/** Bring an event into view if it lies outside. */
export function reveal(id) {
  const item = items.find(({ event }) => event.id === id);
  if (item?.node.hidden && item.lane === null) move(anchor(item) - (view.start + view.end) / 2);
  if (item?.node.hidden) fold(false);
}

function fold(wanted) {
  unfolded = !wanted;
  draw();
}

function mark(event, onPick) {
  const title = `${when(event)}${event.planned ? ", planned" : ""}\n${event.sentence ?? event.text}`;
  const node = element(
    "button.mark",
    { title, onclick: () => onPick(event.id) },
    chinese("span", event.text),
    element("i.bar"),
  );
  node.dataset.event = event.id;
  node.classList.toggle("planned", event.planned);
  node.classList.toggle("taken", Boolean(event.taken));
  node.classList.toggle("no-start", !event.earliest);
  node.classList.toggle("no-end", !event.latest);
  return node;
}

const knownEnds = ({ start, end }) => [start, end].filter(Number.isFinite);
const anchor = (item) => (knownEnds(item)[0] + knownEnds(item).at(-1)) / 2;

/** The times that the first view covers: background from years ago would squeeze the story into a few pixels. */
function mainStretch() {
  const times = items.flatMap(knownEnds).sort((a, b) => a - b);
  const [low, high] = [0.25, 0.75].map((share) => times[Math.round(share * (times.length - 1))]);
  const reach = Math.max(3 * (high - low), 7 * DAY);
  const subjects = items.filter(({ event }) => event.taken).map(anchor);
  return [...times.filter((time) => time >= low - reach && time <= high + reach), ...subjects];
}

function frame(times) {
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const margin = Math.max((last - first) * 0.07, HOUR);
  view = { start: first - margin, end: last + margin };
  draw();
}

/** Keeps the moment at `share` of the width where it is. */
function zoom(factor, share = 0.5) {
  const length = view.end - view.start;
  const next = Math.min(Math.max(length * factor, NARROWEST), WIDEST);
  const start = view.start + (length - next) * share;
  view = { start, end: start + next };
  move(0);
}

function move(by) {
  const shift = Math.min(Math.max(by, -WIDEST - view.start), WIDEST - view.end);
  view = { start: view.start + shift, end: view.end + shift };
  draw();
}

function draw() {
  const width = chart.clientWidth;
  if (!width) return;
  const perPixel = (view.end - view.start) / width;
  const x = (time) => (time - view.start) / perPixel;
  fill(
    byId("ticks"),
    ticks(view.start, view.end, TICK_GAP * perPixel).map(({ time, label }) => {
      const tick = element("span", {}, label);
      tick.style.left = `${x(time)}px`;
      return tick;
    }),
  );
  const lanes = [];
  let [earlier, later] = [0, 0];
  for (const item of items) {
    // An open end fades out, rather than claim the whole width.
    const from = Number.isFinite(item.start) ? x(item.start) : x(item.end) - OPEN_END;
    const to = Number.isFinite(item.end) ? x(item.end) : from + OPEN_END;
    earlier += to < 0;
    later += from > width;
    item.lane = to < 0 || from > width ? null : place(item, Math.max(from, 0), Math.min(to, width), lanes, width);
    item.node.hidden = item.lane === null || (item.lane >= LANES_AT_FIRST && !unfolded);
  }
  const shown = unfolded ? lanes.length : Math.min(lanes.length, LANES_AT_FIRST);
  const below = lanes.slice(LANES_AT_FIRST).flat().length;
  byId("marks").style.height = `${Math.max(shown, 3) * LANE + 6}px`;
  byId("fold").textContent = below ? (unfolded ? "fewer ↑" : `${below} more ↓`) : "";
  byId("earlier").textContent = earlier ? `← ${earlier} earlier` : "";
  byId("later").textContent = later ? `${later} later →` : "";
}

/** Puts a mark in the first lane that has room for it, and gives that lane. */
function place({ event, node, start, end }, from, to, lanes, width) {
  const bar = Math.max(to - from, DOT);
  const barLeft = Math.min(Math.max((from + to - bar) / 2, 0), width - bar);
  const room = Math.max(bar, event.text.length * CHARACTER + 4);
  const left = Math.min(barLeft, width - room);
  let lane = lanes.findIndex((taken) => taken.every(([a, b]) => left + room + 6 < a || left > b + 6));
  if (lane < 0) lane = lanes.push([]) - 1;
  lanes[lane].push([left, left + room]);
  Object.assign(node.style, { left: `${left}px`, top: `${lane * LANE + 2}px`, width: `${room}px` });
  Object.assign(node.lastChild.style, { marginLeft: `${barLeft - left}px`, width: `${bar}px` });
  // A day is exact on a scale of months and uncertain on a scale of hours.
  node.classList.toggle("uncertain", end - start > DAY || (end - start > MINUTE && bar > 2 * DOT));
  return lane;
}

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return moveByPixels(event.deltaX * pixels);
  const share = (event.clientX - chart.getBoundingClientRect().left) / chart.clientWidth;
  zoom(Math.exp((event.deltaY * pixels) / 400), share);
}

function onDrag(down) {
  if (down.button !== 0 || down.target.closest(".mark")) return;
  chart.setPointerCapture(down.pointerId);
  let last = down;
  chart.onpointermove = (event) => {
    moveByPixels(last.clientX - event.clientX);
    last = event;
  };
}

const moveByPixels = (pixels) => move(((view.end - view.start) * pixels) / chart.clientWidth);

const KEYS = {
  "+": () => zoom(0.5),
  "=": () => zoom(0.5),
  "-": () => zoom(2),
  ArrowLeft: () => moveByPixels(-TICK_GAP),
  ArrowRight: () => moveByPixels(TICK_GAP),
};

chart.addEventListener("wheel", onWheel, { passive: false });
chart.onpointerdown = onDrag;
chart.onlostpointercapture = () => (chart.onpointermove = null);
chart.onkeydown = (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key]?.();
};
byId("fold").onclick = () => fold(unfolded);
byId("zoom-in").onclick = KEYS["+"];
byId("zoom-out").onclick = KEYS["-"];
for (const id of ["zoom-all", "earlier", "later"]) byId(id).onclick = () => frame(items.flatMap(knownEnds));
addEventListener("resize", draw);
