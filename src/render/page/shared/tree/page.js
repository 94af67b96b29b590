// The frame of a page that is about one tree: its notes, its search box, and its state, which is all
// in the address.

import { onAddressChange, readAddress, writeAddress } from "../address.js";
import { onWidthChange } from "../canvas.js";
import { byId, el, fill } from "../dom.js";
import { wordsOf } from "../names.js";
import { keepingFocus } from "../widgets.js";
import { hasShape } from "./chart.js";

/** Gives `go(changes)`, and `show(draw)`, which calls `draw(state, found)` now and at each change. */
export function startTreePage(ownDefaults, notes) {
  const defaults = { view: "icicle", zoom: "", q: "", ...ownDefaults };
  const state = readAddress(defaults);
  const search = byId("search");
  let draw;

  const apply = (changes) => {
    Object.assign(state, changes);
    if (!hasShape(state.view)) state.view = defaults.view;
    search.value = state.q;
    keepingFocus(() => draw(state, wordsOf(state.q)));
  };
  const go = (changes, isStep = true) => {
    writeAddress({ ...state, ...changes }, defaults, isStep);
    apply(changes);
  };
  const show = (drawPage) => {
    draw = drawPage;
    apply({});
    search.addEventListener("input", () => go({ q: search.value }, false));
    onAddressChange(() => apply(readAddress(defaults)));
    onWidthChange(byId("tree"), () => apply({}));
  };

  fill(
    byId("notes"),
    notes.map((note) => el("p", {}, note)),
  ).hidden = notes.length === 0;
  return { go, show };
}
