// Shows a tree of model.js as rows, a treemap or rings, and lets the pointer or the keyboard inspect
// and zoom it. A page has one such chart, in its elements #shape, #crumbs, #tree and #spoken.

import { fitText } from "../canvas.js";
import { sumOf } from "../counts.js";
import { byId, el, fill, svg } from "../dom.js";
import { formatShare, plural } from "../format.js";
import { hideTooltip, showTooltip } from "../tooltip.js";
import { announce, button, drawChoices } from "../widgets.js";
import { layOutIcicle } from "./icicle.js";
import { addressOf, childrenOf, lineage, restOf } from "./model.js";
import { layOutRings } from "./rings.js";
import { layOutTreemap } from "./treemap.js";

const SHAPES = { icicle: "Icicle", treemap: "Treemap", rings: "Rings" };
const LAYOUTS = { icicle: layOutIcicle, treemap: layOutTreemap, rings: layOutRings };
const MOST_CRUMBS = 5;
const MOST_MEMBERS = 500;

const chart = byId("tree");
const ruler = document.createElement("canvas").getContext("2d");
const cursorOutline = svg("path", { class: "cursor" });
const memberList = el("ol", { class: "members", hidden: "" });

let page;
let shapes = [];
let cursor = null;

/**
 * What the page says of its tree:
 *   words    { weight, self }: the labels of a node's weight and of its own part
 *   format   a weight as text; `speak` is the same for a screen reader
 *   colorOf  a node's colour in theme.css
 *   details  more rows for a node's tooltip
 *   go       takes the reader's choice, { view } or { zoom }, and draws again
 */
export function createChart(description) {
  page = { speak: description.format, ...description };
  ruler.font = `12px ${getComputedStyle(chart).fontFamily}`;
  chart.after(memberList);
  const shapeAt = (event) => shapes[event.target.dataset.shape];
  chart.addEventListener("pointermove", (event) =>
    shapeAt(event) ? inspect(shapeAt(event), event) : hideCursor(),
  );
  chart.addEventListener("click", (event) => shapeAt(event) && zoomAt(shapeAt(event)));
  chart.addEventListener("pointerleave", hideCursor);
  chart.addEventListener("blur", hideCursor);
  chart.addEventListener("keydown", onKey);
  return { draw };
}

export function hasShape(view) {
  return Object.hasOwn(SHAPES, view);
}

/** Outlines the nodes whose names hold one of the lower-case words in `found`. */
function draw(top, view, { found = [], ifEmpty }) {
  drawChoices("shape", SHAPES, view, (chosen) => page.go({ view: chosen }));
  drawCrumbs(top);
  drawMembers(top);
  hideCursor();
  if (top.count === 0) {
    shapes = [];
    cursor = null;
    fill(chart, el("div", { class: "empty" }, ifEmpty));
    return;
  }
  const width = chart.clientWidth;
  const layout = LAYOUTS[view](top, width, Math.max(420, innerHeight - 260));
  shapes = layout.shapes;
  cursor = shapes[0];
  const areas = shapes.map((shape, index) => drawArea(shape, index, found));
  fill(
    chart,
    svg(
      "svg",
      { width, height: layout.height, "aria-hidden": "true" },
      areas,
      shapes.map(drawLabel),
      cursorOutline,
    ),
  );
}

/** Members too small to draw even now can still be read and chosen here. */
function drawMembers({ members = [], parent, from }) {
  const listed = members.slice(0, MOST_MEMBERS);
  if (members.length > MOST_MEMBERS) listed.push(restOf(parent, from + MOST_MEMBERS));
  const row = (node) =>
    el(
      "li",
      {},
      el(
        "button",
        { type: "button", title: node.name, onclick: () => zoomTo(node) },
        el("span", { class: "clipped" }, node.label),
        el("span", { class: "number muted" }, page.format(node.count)),
      ),
    );
  fill(memberList, listed.map(row)).hidden = listed.length === 0;
}

function drawCrumbs(top) {
  const [root, ...callers] = lineage(top);
  const crumb = (node) => {
    const attributes = {
      class: "clipped",
      title: node.name,
      "aria-current": String(node === top),
      onclick: () => zoomTo(node),
    };
    return button(`crumb:${node.depth}`, attributes, node.label);
  };
  const skipped = callers.length > MOST_CRUMBS && el("span", {}, "…");
  fill(byId("crumbs"), crumb(root), skipped, callers.slice(-MOST_CRUMBS).map(crumb));
}

function drawArea({ node, outline }, index, words) {
  const isFound = words.some((word) => node.name?.toLowerCase().includes(word));
  return svg("path", {
    d: outline,
    class: `area ${node.origin ?? ""} ${isFound ? "found" : ""}`,
    "data-shape": index,
    style: { "--color": `var(--${page.colorOf(node)})` },
  });
}

function drawLabel({ node, label: { x, y, room, angle } }) {
  const text = fitText(ruler, node.label, room);
  const turned = angle !== undefined && {
    "text-anchor": "middle",
    transform: `rotate(${angle} ${x} ${y})`,
  };
  return text !== "" && svg("text", { x, y, ...turned }, text);
}

function describe({ node, parent }) {
  const total = lineage(node)[0].count;
  const weigh = (count) => `${page.format(count)} · ${formatShare(count, total)}`;
  const self = node.members ? 0 : node.count - sumOf(childrenOf(node));
  const skipped = parent ? node.depth - parent.node.depth - 1 : 0;
  return {
    title: node.label,
    subtitle: node.label !== node.name && node.name,
    rows: [
      [page.words.weight, weigh(node.count)],
      self > 0 && [page.words.self, weigh(self)],
      node.origin && ["Code", node.origin],
      skipped > 0 && ["Also stands for", `${plural(skipped, node.kind.noun)} before it`],
      ...page.details(node),
    ],
  };
}

function inspect(shape, point) {
  cursor = shape;
  shape.details ??= describe(shape);
  cursorOutline.setAttribute("d", shape.outline);
  showTooltip(point, shape.details);
}

function hideCursor() {
  cursorOutline.removeAttribute("d");
  hideTooltip();
}

function zoomTo(node) {
  // What was clicked may be far down a chart that is about to be replaced.
  byId("crumbs").scrollIntoView({ block: "nearest" });
  page.go({ zoom: addressOf(node) });
}

function zoomAt(shape) {
  if (!shape.parent) zoomOut();
  else zoomTo(shape.node.isCut ? shape.node.parent : shape.node);
}

/** To the nearest caller that shows more than this one does. */
function zoomOut() {
  const top = shapes[0].node;
  const callers = lineage(top);
  zoomTo(callers.findLast(({ count }) => count > top.count) ?? callers[0]);
}

function neighbours() {
  const siblings = shapes.filter(({ parent }) => parent === cursor.parent);
  const at = siblings.indexOf(cursor);
  return {
    ArrowUp: cursor.parent,
    ArrowDown: shapes.find(({ parent }) => parent === cursor),
    ArrowLeft: siblings[at - 1],
    ArrowRight: siblings[at + 1],
    Home: shapes[0],
  };
}

function onKey(event) {
  if (!cursor || event.altKey || event.metaKey) return;
  const moves = neighbours();
  if (event.key in moves) cursor = moves[event.key] ?? cursor;
  else if (event.key === "Enter") zoomAt(cursor);
  else if (event.key === "Escape" || event.key === "Backspace") zoomOut();
  else return;
  event.preventDefault();
  cursorOutline.setAttribute("d", cursor.outline);
  cursorOutline.scrollIntoView({ block: "nearest" });
  // Scrolling hides the tooltip, so it is shown in the frame after.
  requestAnimationFrame(inspectCursor);
}

function inspectCursor() {
  if (!cursor) return;
  const { left, top } = chart.getBoundingClientRect();
  inspect(cursor, { clientX: left + cursor.label.x, clientY: top + cursor.label.y });
  const { node } = cursor;
  announce(`${node.name ?? node.label}: ${page.speak(node.count)}`);
}
