// Draws the part of the lanes that is in view.

import { fitText, prepareCanvas } from "../shared/canvas.js";
import { formatCount } from "../shared/format.js";
import { themeColor } from "../shared/theme.js";
import { formatLength } from "./describe.js";
import { layout } from "./layout.js";
import { CATEGORIES, CRITICAL, firstEndingAfter, HIGH, recording, STATES } from "./model.js";
import { ticksInView } from "./ruler.js";
import { shapesOf, visitInView, xOf } from "./shapes.js";
import { selection, view } from "./state.js";

const OVERHANG = 8;
const TEXT_INSET = 5;
const INSTANT_RADIUS = 5;

const PAINTERS = {
  states: paintStates,
  spans: paintMarks,
  async: paintMarks,
  instants: paintMarks,
  counter: paintCounter,
};

export function paintLanes(canvas, scrollTop) {
  const { context, width, height } = prepareCanvas(canvas);
  const inView = (part) => part.top < scrollTop + height && part.top + part.height > scrollTop;
  const bands = layout.bands.filter(inView);
  context.translate(0, -scrollTop);
  for (const band of bands) paintFreezes(context, band, width);
  context.fillStyle = themeColor("line");
  for (const { x } of ticksInView(width)) context.fillRect(Math.round(x), scrollTop, 1, height);
  for (const band of bands) paintBand(context, band, width);
  for (const track of layout.tracks.filter(inView)) PAINTERS[track.type](context, track, width);
}

function paintFreezes(context, { thread, top, height }, width) {
  context.fillStyle = themeColor("bad-wash");
  for (const { start, duration } of recording.freezes.filter((f) => f.thread === thread?.id)) {
    const [left, right] = clip(xOf(start, width), xOf(start + duration, width), width);
    context.fillRect(left, top, right - left, height);
  }
}

function paintBand(context, { process, top, height }, width) {
  context.fillStyle = themeColor("sunken");
  if (process) context.fillRect(0, top, width, height);
  context.fillStyle = themeColor("line");
  context.fillRect(0, top + height - 1, width, 1);
}

// Far zoomed in, a span is wider than a canvas's coordinates can say.
function clip(left, right, width) {
  return [left, right].map((x) => Math.min(Math.max(x, -OVERHANG), width + OVERHANG));
}

// A column of pixels takes the colour of the state that fills most of it.
function paintStates(context, { items, top, height }, width) {
  const columns = Array.from({ length: width }, () => STATES.map(() => 0));
  visitInView(items, width, ({ split, duration }, left, right) => {
    for (let x = Math.max(Math.floor(left), 0); x < Math.min(right, width); x++) {
      const covered = Math.min(right, x + 1) - Math.max(left, x);
      split.forEach((time, state) => (columns[x][state] += (covered * time) / duration));
    }
  });
  const states = columns.map((times) => (times.some(Boolean) ? indexOfLargest(times) : -1));
  for (let left = 0, right = 1; left < width; left = right++) {
    while (right < width && states[right] === states[left]) right++;
    if (states[left] < 0) continue;
    context.fillStyle = themeColor(STATES[states[left]].color);
    context.fillRect(left, top + 1, right - left, height - 4);
  }
}

function indexOfLargest(numbers) {
  return numbers.indexOf(Math.max(...numbers));
}

function paintMarks(context, track, width) {
  const shapes = shapesOf(track, width);
  shapes.forEach((shape, index) => {
    const [left, right] = clip(shape.left, shape.right, width);
    const room = (shapes[index + 1]?.left ?? width) - right - TEXT_INSET;
    const box = {
      left,
      width: Math.max(right - left, 2),
      top: track.top,
      height: track.height - 2,
    };
    if (!shape.item) paintMerged(context, box, shape, room);
    else if (track.type === "instants") paintInstant(context, box, shape.item, room);
    else paintSpan(context, box, shape.item);
  });
}

function paintMerged(context, { left, width, top, height }, { count, items }, room) {
  const text = formatCount(count);
  const textWidth = context.measureText(text).width;
  const fitsInside = textWidth + 4 <= width;
  context.fillStyle = themeColor("line-strong");
  context.beginPath();
  context.roundRect(left, top + 2, Math.max(width, 4), height - 4, 3);
  context.fill();
  if (items.includes(selection.item)) outlineIfSelected(context, selection.item);
  context.fillStyle = themeColor(fitsInside ? "text" : "muted");
  const x = left + (fitsInside ? (width - textWidth) / 2 : width + TEXT_INSET);
  if (fitsInside || textWidth + 4 < room) context.fillText(text, x, top + height / 2 + 0.5);
}

function paintSpan(context, box, item) {
  const { left, width, top, height } = box;
  const { fill, color } = CATEGORIES[item.row.category];
  const radius = item.type === "async" ? height / 2 : 3;
  context.beginPath();
  const corners = item.unfinished ? [radius, 0, 0, radius] : radius;
  context.roundRect(left + 0.5, top + 0.5, width - 1, height - 1, corners);
  context.fillStyle = themeColor(fill);
  context.fill();
  context.strokeStyle = themeColor(item.importance === CRITICAL ? "red" : color);
  context.lineWidth = item.importance === CRITICAL ? 1.5 : 1;
  context.globalAlpha = item.importance >= HIGH || width < 4 ? 1 : 0.4;
  context.stroke();
  context.globalAlpha = 1;
  outlineIfSelected(context, item);
  paintSpanLabel(context, box, item);
}

function paintSpanLabel(context, { left, width, top, height }, item) {
  const y = top + height / 2 + 0.5;
  const start = Math.max(left, 0) + TEXT_INSET + (item.type === "async" ? 3 : 0);
  const end = Math.min(left + width, context.canvas.clientWidth) - TEXT_INSET;
  const name = fitText(context, nameFor(context, item.row, end - start), end - start);
  if (!name) return;
  context.fillStyle = themeColor("text");
  context.fillText(name, start, y);

  const length = formatLength(item.duration);
  const ending = item.afterExit > 0 ? ", until it exited" : "";
  const note = `${length}${item.unfinished ? ", never ended ›" : ending}`;
  const noteStart = end - context.measureText(note).width;
  if (noteStart < start + context.measureText(name).width + 3 * TEXT_INSET) return;
  context.globalAlpha = 0.75;
  context.fillText(note, noteStart, y);
  context.globalAlpha = 1;
}

// All of thaw's markers start alike, so where room is short it is the prefix that goes.
function nameFor(context, { name, category }, room) {
  const isTooLong = category === "thaw" && context.measureText(name).width > room;
  return isTooLong ? name.slice(name.indexOf("_") + 1) : name;
}

// A flag is a diamond and a message a ring.
function paintInstant(context, { left: x, top, height }, item, room) {
  const y = top + height / 2;
  const r = INSTANT_RADIUS;
  const isFlag = item.row.kind === "flag";
  context.beginPath();
  if (isFlag) {
    context.moveTo(x - r, y);
    context.lineTo(x, y - r);
    context.lineTo(x + r, y);
    context.lineTo(x, y + r);
    context.closePath();
  } else {
    context.arc(x, y, r - 1, 0, 2 * Math.PI);
  }
  context.strokeStyle = themeColor(CATEGORIES[item.row.category].color);
  context.fillStyle = isFlag ? context.strokeStyle : themeColor("surface");
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
  outlineIfSelected(context, item);
  context.fillStyle = themeColor("muted");
  context.fillText(fitText(context, item.row.name, room - 3 * r), x + 2 * r, y + 0.5);
}

function outlineIfSelected(context, item) {
  if (item !== selection.item) return;
  context.strokeStyle = themeColor("text");
  context.lineWidth = 2;
  context.stroke();
}

// A value holds until the next one. The scale is the whole recording's, so zooming keeps it.
function paintCounter(context, track, width) {
  const { items, top, height } = track;
  track.least ??= items.reduce((least, { value }) => Math.min(least, value), 0);
  track.most ??= items.reduce((most, { value }) => Math.max(most, value), 0);
  const yOf = (value) =>
    top + height - 4 - ((height - 8) * (value - track.least)) / (track.most - track.least || 1);

  let y = yOf(0);
  context.beginPath();
  for (let i = Math.max(firstEndingAfter(items, view.from) - 1, 0); i < items.length; i++) {
    if (items[i].start > view.to) break;
    const x = Math.max(Math.round(xOf(items[i].start, width)), -OVERHANG);
    context.lineTo(x, y);
    context.lineTo(x, (y = yOf(items[i].value)));
  }
  context.lineTo(width + OVERHANG, y);
  context.lineTo(width + OVERHANG, yOf(0));
  const { fill, color } = CATEGORIES[items[0].row.category];
  context.fillStyle = themeColor(fill);
  context.strokeStyle = themeColor(color);
  context.lineWidth = 1;
  context.fill();
  context.stroke();
}
