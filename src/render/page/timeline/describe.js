// What the tooltip and the details say about a shape.

import { formatCount, formatDuration, formatShare, plural } from "../shared/format.js";
import { CATEGORIES, CRITICAL, HIGH, STATES } from "./model.js";
import { formatTime } from "./ruler.js";
import { comesApart } from "./shapes.js";

const KINDS = {
  span: "Span",
  async_span: "Async span",
  flag: "Flag",
  counter: "Counter",
  message: "Message",
};

export function formatLength(microseconds) {
  return formatDuration(microseconds / 1000);
}

function placeOf(row) {
  return row.path && `${row.path}:${row.line}`;
}

/** As showTooltip takes it. */
export function describe(shape) {
  const { item } = shape;
  if (!item) return describeMerged(shape);
  if (item.type === "states") return describeState(item);
  const { row, count, value } = item;
  const category = CATEGORIES[row.category];
  const isTimed = row.total !== undefined;
  return {
    title: row.name || "(no name)",
    subtitle: [`${KINDS[row.kind]} on ${item.thread.label}`, placeOf(row)]
      .filter(Boolean)
      .join(" · "),
    rows: [
      [isTimed ? "Start" : "Time", formatTime(item.start)],
      isTimed && ["Duration", formatLength(item.duration)],
      row.kind === "span" && ["Self time", formatLength(item.self)],
      value !== undefined && [
        count > 1 ? `Most of ${formatCount(count)} values` : "Value",
        `${value}`,
      ],
      item.afterExit > 0 && ["End", "None: its thread exited"],
      ...splitRows(item),
      ["Category", category.label],
      ["Importance", importanceOf(item)],
    ],
  };
}

function importanceOf({ importance, unfinished }) {
  if (importance === CRITICAL) return `Critical: ${unfinished ? "never ended" : "5 s or more"}`;
  return importance === HIGH ? "High" : "Normal";
}

function splitRows({ split = [], duration }) {
  return split.map((time, index) => {
    const { label, color } = STATES[index];
    return time > 0 && [label, `${formatLength(time)} · ${formatShare(time, duration)}`, color];
  });
}

function describeState(item) {
  const isOne = item.count === 1;
  return {
    title: isOne ? STATES[item.split.length - 1].label : plural(item.count, "state"),
    subtitle: item.thread.label,
    rows: [
      ["Start", formatTime(item.start)],
      ["Duration", formatLength(item.duration)],
      ...(isOne ? [] : splitRows(item)),
    ],
  };
}

function describeMerged(shape) {
  const { count, start, end, items } = shape;
  const { row } = items[0];
  return {
    title: `${plural(count, "marker")}${row && items.every((item) => item.row === row) ? `: ${row.name}` : ""}`,
    subtitle: whyMerged(shape),
    rows: [
      ["Start", formatTime(start)],
      ["Stretch", formatLength(end - start)],
    ],
  };
}

function whyMerged(shape) {
  if (shape.items.length === 1) return "They were merged when this page was written.";
  if (!comesApart(shape)) return "They lie on top of one another. Click to list them.";
  const merged = shape.isFinal ? " Some were merged when this page was written." : "";
  return `Too close to draw. Click to zoom in.${merged}`;
}
