// Finds the groups that hold every word of a query: in what the page shows of them, or in the threads
// and reasons of any of their events.

import { place, wordsOf } from "../shared/names.js";
import { describeCause } from "./causes.js";
import { data, dayCounts, functions, getStackCounts, groups } from "./data.js";

export function findGroups(query) {
  return wordsOf(query).reduce(keepGroupsWith, groups);
}

function keepGroupsWith(candidates, word) {
  const has = (text) => Boolean(text?.toLowerCase().includes(word));
  const wordHas = data.words.map(has);
  const frameHas = data.frames.map(
    ({ name, path, file, line }) => has(name) || has(place(path ?? file, line)),
  );
  const snapshotHas = data.snapshots.map(
    ({ verdict, threads }) =>
      has(verdict) || threads.some(({ frames }) => frames.some((index) => frameHas[index])),
  );
  const throughRows = groupsCalling(functions.map(({ name }) => has(name)));
  const wantedApps = data.packages.filter(has);
  for (const { group, version } of wantedApps.length > 0 ? dayCounts : []) {
    if (wantedApps.includes(version.app)) throughRows.add(group);
  }
  return candidates.filter(
    (group) =>
      throughRows.has(group) ||
      group.words.some((index) => wordHas[index]) ||
      group.reports.some(({ snapshot }) => snapshotHas[snapshot]) ||
      textsOf(group).some(has),
  );
}

function textsOf(group) {
  const { title, site, place: where, place_hint, today_words, note, fingerprint, cause } = group;
  return [
    [
      title,
      site,
      where,
      place_hint,
      today_words,
      note,
      fingerprint,
      cause,
      describeCause(cause).label,
    ],
    group.owners,
    group.merged,
    group.former_ids,
    group.reports.map(({ reason }) => reason),
  ].flat();
}

function groupsCalling(isWanted) {
  const found = new Set();
  if (!isWanted.includes(true)) return found;
  for (const { group, stack } of getStackCounts()) {
    if (!found.has(group) && stack.path.some((index) => isWanted[index])) found.add(group);
  }
  return found;
}
