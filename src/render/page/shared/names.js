// Short forms of long names, and the words that a search looks for in them.

export function wordsOf(query) {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

/** "Store.get" of "com.example.Store.get". A native symbol or a library is left whole. */
export function shortName(name) {
  if (/::|[/( ]|\.(so|oat|odex)$/.test(name)) return name;
  return name.split(".").slice(-2).join(".");
}

export function simpleClass(name) {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** "path:line", as much of it as is known; null without a path. */
export function place(path, line) {
  return path && line !== null ? `${path}:${line}` : path;
}

export function shortPlace(path, line) {
  return place(path && path.slice(path.lastIndexOf("/") + 1), line);
}
