// Turns the items of a track into shapes on the screen. Neighbours that are too small to tell
// apart become one shape with their count; a critical item always keeps its own.

import { CRITICAL, firstEndingAfter } from "./model.js";
import { LEAST_LENGTH, view } from "./state.js";

const SMALL_WIDTH = 3;
const GAPS = { spans: 3, async: 3, instants: 11 };
const REACH = 5;

export function xOf(time, width) {
  return ((time - view.from) * width) / (view.to - view.from);
}

export function timeAt(x, width) {
  return view.from + (x * (view.to - view.from)) / width;
}

/** Calls `visit(item, left, right)` for each item in view. */
export function visitInView(items, width, visit) {
  const last = timeAt(width + REACH, width);
  for (let i = firstEndingAfter(items, timeAt(-REACH, width)); i < items.length; i++) {
    const item = items[i];
    if (item.start > last) return;
    if (item.end >= view.from || item.duration === 0) {
      visit(item, xOf(item.start, width), xOf(item.end, width));
    }
  }
}

/** A shape with a count of 1 has its `item`, and every shape its `items`. */
export function shapesOf({ type, items, isCrowded }, width) {
  const shapes = [];
  let open = null;
  visitInView(items, width, (item, left, right) => {
    const merges = item.importance !== CRITICAL && (right - left < SMALL_WIDTH || item.count > 1);
    const overlaps = isCrowded && open && item.start < open.end;
    if (overlaps || (merges && open && left - open.right < GAPS[type])) {
      open.overlaps ||= overlaps;
      open.items.push(item);
      open.count += item.count;
      open.right = Math.max(open.right, right);
      open.end = Math.max(open.end, item.end);
      open.isFinal ||= item.count > 1;
      open.item = null;
      return;
    }
    const { start, end, count } = item;
    const isFinal = count > 1;
    shapes.push({
      start,
      end,
      left,
      right,
      count,
      isFinal,
      item: isFinal ? null : item,
      items: [item],
    });
    open = merges || isCrowded ? shapes.at(-1) : null;
  });
  return shapes;
}

/** Whether zooming in would show more of a shape's items. */
export function comesApart({ items, start, end, overlaps }) {
  const canZoom = view.to - view.from > LEAST_LENGTH * 1.01;
  return canZoom && items.length > 1 && !overlaps && end - start > LEAST_LENGTH / 100;
}

/** What stands at `x`, or close enough to it: a shape, or for states and counters { item }. */
export function shapeAt(track, x, width) {
  if (track.type in GAPS) {
    const distance = ({ left, right }) => Math.max(left - x, x - right, 0);
    const near = shapesOf(track, width).filter((shape) => distance(shape) <= REACH);
    return near.reverse().sort((a, b) => distance(a) - distance(b))[0];
  }
  const time = timeAt(x, width);
  const index = firstEndingAfter(track.items, time);
  const item = track.items[index];
  if (item?.start <= time) return { item };
  return track.type === "counter" && index > 0 ? { item: track.items[index - 1] } : undefined;
}
