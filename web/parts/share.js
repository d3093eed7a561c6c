// Positions and games as text to copy, and as links that open on the analysis board.

import { announce, button, field, fill, h } from "../dom.js";
import { server } from "../server.js";
import { openDialog } from "./dialog.js";
import { replaceStudy } from "./study.js";

/** @import {Played} from "../types.js" */

/**
 * @param {string} label
 * @param {() => string} text
 * @param {() => unknown} refused
 */
function copier(label, text, refused) {
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      return refused();
    }
    announce("It is copied.");
    fill(element, "Copied ✓");
    setTimeout(() => fill(element, label), 1500);
  });
  return element;
}

const REFUSED = "The browser did not allow copying. The text is selected, for you to copy.";

/**
 * @param {string} label
 * @param {string} value
 */
function copyField(label, value) {
  const input = h("input", { value, readonly: "" });
  const problem = h("p", { class: "problem", role: "alert" });
  function refused() {
    fill(problem, REFUSED);
    input.focus();
    input.select();
  }
  const copy = copier("Copy", () => value, refused);
  return { element: h("div", { class: "copy" }, field(label, input), copy, problem), refused };
}

/** @param {() => string} text */
export function copyButton(text) {
  return copier("Copy moves", text, () => {
    const { element, refused } = copyField("Moves", text());
    openDialog("Copy the moves", element);
    refused();
  });
}

/** @param {Record<string, string>} parameters */
const linkTo = (parameters) => new URL(`?${new URLSearchParams(parameters)}`, location.href).href;

/** @param {() => {game: Played, ply: number}} shown */
export function shareButton(shown) {
  return button("Share", async () => {
    const { game, ply } = shown();
    const links = await server.ask("share", { ...game, ply });
    const local = "These links work on this computer, while connectk play runs.";
    openDialog(
      "Share",
      copyField("Link to this position", linkTo(links.position)).element,
      copyField("Link to the whole game", linkTo(links.game)).element,
      server.standalone ? null : h("p", { class: "note" }, local),
    );
  });
}

/**
 * The game of one of this page's links, or null for any other text.
 * @param {string} text
 * @param {AbortSignal} [lifetime]
 * @returns {Promise<Played> | null}
 */
export function gameInLink(text, lifetime) {
  const parameters = URL.canParse(text) ? new URL(text).searchParams : null;
  if (!parameters || !["pos", "board", "k"].some((name) => parameters.has(name))) return null;
  return server.ask("link", Object.fromEntries(parameters), lifetime);
}

/**
 * Opens the position that the page's address names, if it names one.
 * @returns {Promise<string | null>} Why it could not.
 */
export async function followLink() {
  const linked = gameInLink(location.href);
  if (!linked) return null;
  try {
    replaceStudy(await linked);
    history.replaceState(null, "", `${location.pathname}#analysis`);
    return null;
  } catch (error) {
    history.replaceState(null, "", location.pathname);
    return `This link does not work: ${/** @type {Error} */ (error).message}`;
  }
}
