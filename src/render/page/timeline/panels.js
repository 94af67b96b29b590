// What stands around the lanes: the freezes, the selection and the notes.

import { el, fill, swatch } from "../shared/dom.js";
import { formatCount, plural } from "../shared/format.js";
import { button, keepingFocus } from "../shared/widgets.js";
import { describe, formatLength } from "./describe.js";
import { reveal, scroller } from "./lanes.js";
import { recording, threads } from "./model.js";
import { on, select, selection, zoomTo } from "./state.js";

const OPEN_BANNERS = { freeze: 2, stall: 1 };
const LISTED_NEIGHBOURS = 200;

/** `kind` is "freeze" or "stall". */
export function banners(stalls, kind, count = stalls.length) {
  const open = stalls.map((stall) => banner(stall, kind));
  const more = open.splice(OPEN_BANNERS[kind]);
  const summary = el("summary", {}, plural(count - open.length, `more ${kind}`));
  const unlisted = count - stalls.length;
  const rest =
    unlisted > 0 &&
    el(
      "p",
      { class: "muted" },
      `Not listed here: ${plural(unlisted, kind)}. thaw trace --limit 0 lists all.`,
    );
  return [
    open,
    more.length > 0 && el("details", { class: `more-banners ${kind}s` }, summary, more, rest),
  ];
}

export function filterNotice() {
  const flags = el("code", {}, recording.filters.join(" "));
  return (
    recording.filters.length > 0 &&
    el(
      "p",
      { class: "card filtered" },
      "This page has only the markers that pass ",
      flags,
      ". Write it again without to see the whole recording.",
    )
  );
}

/** Where room is short the folders give way, and the file and its line stay. */
export function placeElement({ path, line }) {
  const cut = path.lastIndexOf("/") + 1;
  const place = `${path}${line === null ? "" : `:${line}`}`;
  return el(
    "code",
    { class: "place muted", title: place },
    el("span", { class: "clipped" }, place.slice(0, cut)),
    el("span", {}, place.slice(cut)),
  );
}

export function details() {
  const panel = el("div", { class: "details", role: "status" });
  const show = () => fill(panel, selection.item ? selected(selection.item) : instructions());
  on("selection", show);
  return show();
}

export function notes() {
  const { resolution, leftOut } = recording;
  const texts = [
    resolution > 0 &&
      `To keep this page small, neighbouring markers shorter than ${formatLength(resolution)} ` +
        "were merged. Filters such as thaw trace --process give a page with more detail.",
    leftOut > 0 && `Not drawn, for lack of room: ${plural(leftOut, "marker")}.`,
    ...recording.notes,
  ].filter(Boolean);
  const list = el(
    "ul",
    {},
    texts.map((text) => el("li", {}, text)),
  );
  const heading = el("h2", {}, "About this recording");
  return texts.length > 0 && el("section", { class: "card notes" }, heading, list);
}

export function goTo(item) {
  zoomTo(item);
  reveal(item);
  scroller.focus({ preventScroll: true });
  scroller.closest(".card").scrollIntoView({ block: "nearest" });
}

function banner({ thread, start, duration, headline, explanation, places }, kind) {
  const tracks = threads.find(({ id }) => id === thread)?.tracks ?? [];
  const lines = places.map((place) =>
    el(
      "p",
      { class: "banner-place" },
      el("span", {}, place.what),
      placeElement(place),
      place.doubt && el("em", {}, place.doubt),
    ),
  );
  const isFrozen = (item) =>
    item.type === "spans" && item.start === start && item.duration === duration;
  const onclick = () => {
    const span = tracks.flatMap(({ items }) => items).find(isFrozen);
    if (span) goTo(span);
    else zoomTo({ start, end: start + duration });
  };
  return el(
    "section",
    { class: `card banner ${kind}` },
    el("p", { class: "banner-length" }, formatLength(duration), el("small", {}, kind)),
    el("div", {}, el("h2", {}, headline), explanation !== "" && el("p", {}, explanation), lines),
    el("button", { type: "button", class: "control", onclick }, "Zoom to it"),
  );
}

function instructions() {
  const keys = (...names) => names.map((name) => [el("kbd", {}, name), " "]);
  const hints = [
    [keys("W", "S"), "or Ctrl and the wheel to zoom"],
    [keys("A", "D"), "or a drag to pan"],
    "Drag along the axis to measure and zoom",
    "Click a marker for its details",
    [keys("←", "↑", "↓", "→"), "to select"],
    [keys("0"), "to show all"],
  ];
  return el(
    "ul",
    { class: "legend" },
    hints.map((hint) => el("li", {}, el("span", {}, hint))),
  );
}

function selected(item) {
  const isOne = item.count === 1 || item.type === "states" || item.type === "counter";
  const { title, subtitle, rows } = describe(isOne ? { item } : { ...item, items: [item] });
  const facts = rows.filter(Boolean).map(([label, value, color]) => {
    return el("div", {}, el("dt", {}, color && swatch(color), label), el("dd", {}, value));
  });
  return [
    el("p", {}, el("strong", {}, title), " ", el("span", { class: "muted" }, subtitle)),
    el("dl", {}, facts),
    selection.group.length > 0 && neighbours(selection.group),
  ];
}

function neighbours(group) {
  const buttons = group.slice(0, LISTED_NEIGHBOURS).map((item, index) => {
    const attributes = {
      class: "control",
      "aria-pressed": `${item === selection.item}`,
      onclick: () => keepingFocus(() => select(item, group)),
    };
    return button(
      `neighbour:${index}`,
      attributes,
      item.count > 1 ? plural(item.count, "marker") : item.row.name || "(no name)",
    );
  });
  const more = group.length - buttons.length;
  return el(
    "div",
    { class: "neighbours", role: "group", "aria-label": "Markers at this place" },
    buttons,
    more > 0 &&
      el("span", { class: "hint" }, `and ${formatCount(more)} more, which the arrow keys reach`),
  );
}
