// Where everything that passes the filters stands, from top to bottom, in CSS pixels.

import { CRITICAL, HIGH, processes, recording, threadsById, withReach } from "./model.js";
import { filter, IMPORTANCE_LEVELS } from "./state.js";

const PROCESS_HEIGHT = 30;
const TRACK_HEIGHTS = { states: 10, spans: 21, instants: 20, async: 21, counter: 30 };
const LANE_PADDING = 6;
const NAME_HEIGHT = 21;

/** `bands` are the headings of processes and the lanes of threads; `tracks` are the lanes' rows.
 * `marks` of the recording pass the filters, and `drawn` of them can be told apart in the lanes. */
export const layout = { bands: [], tracks: [], height: 0, marks: 0, drawn: 0, rows: [] };

export function updateLayout() {
  const passes = makeTest();
  Object.assign(layout, { bands: [], tracks: [], height: 0, drawn: 0 });
  for (const process of processes) {
    const lanes = process.threads.map((thread) => laneOf(thread, passes)).filter(Boolean);
    if (lanes.length === 0) continue;
    layout.bands.push({ process, top: layout.height, height: PROCESS_HEIGHT });
    layout.height += PROCESS_HEIGHT;
    for (const lane of lanes) layout.drawn += lane.marks;
    if (!filter.folded.has(`${process.pid}`)) lanes.forEach(placeLane);
  }
  countRows(passes);
}

export function trackAt(y) {
  return layout.tracks.find(({ top, height }) => y >= top && y < top + height);
}

export function trackOf(item) {
  return layout.tracks.find(({ type, items }) => type === item.type && items.includes(item));
}

/** Every item in the lanes that is one marker, or several merged. */
export function shownItems() {
  return layout.tracks.flatMap(({ type, items }) => (type === "states" ? [] : items));
}

// Merged marks that differ have no name or category, and stay only while nothing is asked of those.
function makeTest() {
  const find = filter.find.trim().toLowerCase();
  const least = IMPORTANCE_LEVELS[filter.importance];
  return ({ row, category, importance, thread }) => {
    if (importance < least) return false;
    if (category ? filter.hidden.has(category) : filter.hidden.size > 0) return false;
    return (
      !find || Boolean(thread?.searched.includes(find) || row?.name.toLowerCase().includes(find))
    );
  };
}

// From the rows' own counts, which no merging has touched. Critical marks never merge.
function countRows(passes) {
  const least = IMPORTANCE_LEVELS[filter.importance];
  const critical = new Map();
  for (const { tracks } of least >= HIGH ? threadsById.values() : []) {
    for (const { row, importance } of tracks.flatMap(({ items }) => items)) {
      if (importance === CRITICAL) critical.set(row, (critical.get(row) ?? 0) + 1);
    }
  }
  const marksOf = (row) => {
    if (least < HIGH || (least === HIGH && row.category === "thaw")) return row.marks;
    return (critical.get(row) ?? 0) + (least === HIGH ? (row.slow ?? 0) : 0);
  };
  layout.rows = recording.rows.filter((row) => {
    const thread = threadsById.get(row.thread);
    return marksOf(row) > 0 && passes({ row, category: row.category, importance: least, thread });
  });
  const isAll = layout.rows.length === recording.rows.length && least < HIGH;
  const marks = layout.rows.reduce(
    (sum, row) => sum + marksOf(row),
    isAll ? recording.unlisted : 0,
  );
  layout.marks = Math.max(marks, layout.drawn);
  layout.isLeast = !isAll && recording.unlisted > 0;
}

function laneOf(thread, passes) {
  let marks = 0;
  const tracks = thread.tracks.map(({ type, items, isCrowded }) => {
    const kept = type === "states" ? items : items.filter(passes);
    if (type !== "states") for (const { count } of kept) marks += count;
    return { type, isCrowded, items: withReach(kept), height: TRACK_HEIGHTS[type] };
  });
  return marks > 0 && { thread, marks, tracks: tracks.filter(({ items }) => items.length > 0) };
}

function placeLane(lane) {
  let y = layout.height + LANE_PADDING;
  const belowName = y + NAME_HEIGHT;
  for (const track of lane.tracks) {
    // The other tracks have a label, which needs room under the thread's name.
    if (track.type !== "states" && track.type !== "spans") y = Math.max(y, belowName);
    track.top = y;
    y += track.height;
    layout.tracks.push(track);
  }
  const height = Math.max(y, belowName) + LANE_PADDING - layout.height;
  layout.bands.push({ ...lane, top: layout.height, height });
  layout.height += height;
}
