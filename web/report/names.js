// Agents' names. Where room is short, a long name gives up only what it shares with another, so
// the words that tell the two apart are always shown.

import { h } from "../dom.js";
import { agentAddress } from "./address.js";

/** @import { Agent, Report } from "./types.d.ts" */

/** @typedef {{text: string, shared: boolean}} NamePart */

const LONGEST_WHOLE_NAME = 16;
const SHORTEST_SHARED_PART = 8;
// A word, also of camelCase; a number; or any one other character.
const NAME_WORD = /\p{Lu}*[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+|\p{N}+|./gsu;

/** @type {Map<string, NamePart[]>} */
const partsByName = new Map();

/** @param {string} name Each word, with the text before it. */
const wordsOf = (name) =>
  [...name.matchAll(NAME_WORD)].map(({ 0: word, index }) => [name.slice(0, index), word]);

/** @param {string[]} names All that the report has. */
export function learnNames(names) {
  const long = [...new Set(names)].filter((name) => name.length > LONGEST_WHOLE_NAME);
  /** @type {Map<string, number>} How many names begin with these whole words. */
  const beginnings = new Map([["", long.length]]);
  for (const [before, word] of long.flatMap(wordsOf)) {
    beginnings.set(before + word, (beginnings.get(before + word) ?? 0) + 1);
  }
  const whole = new Set(long);
  for (const name of long) {
    /** @type {NamePart[]} */
    const parts = [];
    for (const [before, word] of wordsOf(name)) {
      const alike = beginnings.get(before + word) ?? 0;
      // No name parts from this one at this word, or ends with it.
      const shared = alike > 1 && alike === beginnings.get(before) && !whole.has(before + word);
      const last = parts.at(-1);
      if (last?.shared === shared) last.text += word;
      else parts.push({ text: word, shared });
    }
    for (const part of parts) part.shared &&= part.text.length >= SHORTEST_SHARED_PART;
    partsByName.set(name, parts);
  }
}

/** @param {string} name */
const partsOf = (name) => partsByName.get(name) ?? [{ text: name, shared: false }];

/** @param {string} name For where there can be only plain text, as in a menu. */
export const shortName = (name) =>
  partsOf(name)
    .map(({ text, shared }) => (shared ? "…" : text))
    .join("");

/** @type {(name: string, title?: string) => HTMLElement} Its text is always the whole name. */
export function nameOf(name, title = name) {
  const parts = partsOf(name).flatMap(({ text, shared }) =>
    shared
      ? h("span", { class: "shared" }, text)
      : text.split(/(?<=_)/).flatMap((word) => [word, h("wbr", {})]),
  );
  return h("bdi", { class: "name", title }, ...parts);
}

/** @type {(name: string, title?: string) => HTMLElement} To the agent's page. */
export const nameLink = (name, title = name) =>
  h("a", { class: "agent", href: agentAddress(name), "aria-label": name }, nameOf(name, title));

/** @type {(agent: Agent, report: Report) => (HTMLElement | null)[]} */
export function badges({ name, retired }, { anchor }) {
  /** @type {(text: string, title: string) => HTMLElement} */
  const badge = (text, title) => h("small", { class: "badge", title }, text);
  return [
    name === anchor ? badge("anchor", "It is rated 0, and the others against it") : null,
    retired ? badge("retired", "It keeps its games, and plays no more") : null,
  ];
}

/** @param {Agent} agent The name that all versions of a ladder's bot go by. */
export function botOf({ name, version, retired }) {
  const suffix = `@${version}`;
  return retired && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}
