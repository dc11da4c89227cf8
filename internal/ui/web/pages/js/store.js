// What this phone knows of the table, and what it remembers between visits.
import { useLayoutEffect, useState } from "../third_party/hooks.js";

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value ?? null));
  } catch {
    // With storage blocked or full, it lasts until the page is closed.
  }
}

/**
 * A value that components can follow.
 * @template T
 * @param {T} value
 */
export function watched(value) {
  /** @type {Set<(next: T) => void>} */
  const watchers = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      watchers.forEach((watcher) => watcher(value));
    },
    /** @param {(next: T) => void} watcher */
    watch: (watcher) => watchers.add(watcher),
    use() {
      const [first, redraw] = useState({ value });
      useLayoutEffect(() => {
        const watcher = () => redraw({ value });
        watchers.add(watcher);
        if (first.value !== value) watcher();
        return () => watchers.delete(watcher);
      }, []);
      return value;
    },
  };
}

/** A value that outlasts a reload. @param {string} key */
export function kept(key) {
  const value = watched(recall(key));
  value.watch((next) => remember(key, next));
  return value;
}

export const known = watched(/** @type {Table} */ ({
  live: false, clockAt: 0, seat: recall("seat"), owner: recall("owner"), code: recall("code"),
}));

/** @param {Partial<Table>} change */
export function learn(change) {
  for (const key of /** @type {const} */ (["seat", "owner", "code"])) {
    if (key in change) remember(key, change[key]);
  }
  known.set({ ...known.get(), ...change });
}

export const toast = watched("");
let toastTimer = 0;

/** Shows a sentence for a few seconds. @param {string} text */
export function say(text) {
  toast.set(text);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toast.set(""), 4000 + 50 * text.length);
}
