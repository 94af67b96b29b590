// The call tree's tab: its options, its colours, and the groups under the zoom.

import { rankBy } from "../shared/counts.js";
import { byId, el, fill } from "../shared/dom.js";
import { formatCount, plural } from "../shared/format.js";
import { wordsOf } from "../shared/names.js";
import { createChart, hasShape } from "../shared/tree/chart.js";
import { nodeAt } from "../shared/tree/model.js";
import { rowsOf, treeOfStacks } from "../shared/tree/stacks.js";
import { button, emptyState } from "../shared/widgets.js";
import { describeCause } from "./causes.js";
import { functions, getStackCounts } from "./data.js";
import { causeOf, groupOf } from "./keys.js";
import { filterRows, selection } from "./selection.js";
import { cachedOn, FILTER_KEYS, go, state } from "./state.js";
import { causeTag, countAndShare } from "./widgets.js";

const OPTIONS = ["fold", "invert"];
const MOST_GROUPS = 8;
const MOST_CAUSES_TOLD = 4;

const tree = cachedOn([...FILTER_KEYS, ...OPTIONS], () =>
  treeOfStacks(filterRows(getStackCounts()), functions, state),
);

const chart = createChart({
  words: { weight: "ANRs", self: "Ending here" },
  format: formatCount,
  speak: (count) => plural(count, "ANR"),
  colorOf: (node) => (mainCause(node) ? describeCause(node.cause).color : "grey"),
  details: causeRows,
  go,
});

export function isTreeView() {
  return hasShape(state.view);
}

export function setUpTreeView() {
  for (const key of OPTIONS) {
    byId(key).addEventListener("change", ({ target }) =>
      go({ [key]: target.checked ? "1" : "", zoom: "" }),
    );
  }
}

export function drawTreeView() {
  const top = nodeAt(tree(), state.zoom);
  for (const key of OPTIONS) byId(key).checked = state[key] !== "";
  drawGroupsThrough(top);
  chart.draw(top, state.view, {
    found: wordsOf(state.q),
    ifEmpty: emptyState("No stacks", "None of these reports has the main thread's stack."),
  });
}

/** The cause of at least two thirds of the node's events, else null. */
function mainCause(node) {
  if (node.count === node.parent?.count && "cause" in node.parent) node.cause = node.parent.cause;
  if (!("cause" in node)) {
    const [largest] = rankBy(rowsOf(node), causeOf);
    node.cause = 3 * largest.count >= 2 * node.count ? largest.key : null;
  }
  return node.cause;
}

function causeRows(node) {
  return rankBy(rowsOf(node), causeOf)
    .slice(0, MOST_CAUSES_TOLD)
    .map(({ key, count }) => [
      describeCause(key).label,
      countAndShare(count, node.count),
      describeCause(key).color,
    ]);
}

function drawGroupsThrough(top) {
  const ranking = rankBy(rowsOf(top), groupOf);
  const stackless = selection().total - tree().count;
  const row = ({ key: group, count }) =>
    el(
      "li",
      {},
      button(
        `through:${group.fingerprint}`,
        { class: "group", onclick: () => go({ view: "groups", group: group.fingerprint }) },
        el(
          "span",
          { class: "summary" },
          el("span", { class: "title" }, group.title),
          el("span", { class: "facts" }, causeTag(group.cause), countAndShare(count, top.count)),
        ),
      ),
    );
  fill(
    byId("through"),
    el("h2", {}, top.parent ? `Groups through ${top.label}` : "Groups"),
    el(
      "p",
      { class: "hint" },
      `${plural(top.count, "ANR")} in ${plural(ranking.length, "group")}`,
      stackless > 0 && `; ${formatCount(stackless)} more have no stack`,
    ),
    el("ol", {}, ranking.slice(0, MOST_GROUPS).map(row)),
  );
}
