// Picks the screen that suits the address and the session, and runs the frame around it.

import { button, fill, fixture, h, icon } from "./dom.js";
import { settings } from "./storage.js";
import { followLink } from "./parts/share.js";
import { analysis } from "./screens/analysis.js";
import { farewell } from "./screens/farewell.js";
import { game } from "./screens/game.js";
import { gameInHand, gameUnderStudy, review } from "./screens/review.js";
import { puzzles } from "./screens/puzzles.js";
import { rules } from "./screens/rules.js";
import { setup } from "./screens/setup.js";
import { welcome } from "./screens/welcome.js";
import { server } from "./server.js";
import { addressed } from "./words.js";

/** @import {Screen} from "./types.js" */

/** @type {{key: string, screen: Screen, lifetime: AbortController} | undefined} */
let shown;

/** @type {string | null} Why the link that opened the page does not work, until one moves on. */
let badLink = null;
let followingLink = true;

/** @returns {[string, (signal: AbortSignal) => Screen]} A screen stays for as long as its key. */
function choose() {
  const { state } = server;
  const place = location.hash.slice(1);
  if (place === "analysis") return [place, analysis];
  if (place === "analysis/review") return [place, (signal) => review(gameUnderStudy(), signal)];
  if (place.startsWith("puzzles")) return [place, puzzles];
  if (place === "rules") return [place, rules];
  if (place === "goodbye" && state.farewell) return [place, farewell];
  if (state.host === null) return ["welcome", welcome];
  const inHand = state.game;
  if (place === "new" || !inHand || (place === "" && state.offer.pending)) return ["new", setup];
  if (place === "review" && inHand.board.result) {
    return [
      `review ${inHand.number} ${inHand.board.text}`,
      (signal) => review(gameInHand(inHand), signal),
    ];
  }
  // Else the end of this game would open a review that was asked of an earlier one.
  history.replaceState(null, "", "#play");
  // Numbers begin again in each session, which a sleeping tab may have missed.
  return [
    `play ${inHand.number} ${Object.values(inHand.board.shape)}`,
    (signal) => game(inHand, signal),
  ];
}

/** @param {string | null} text */
function showTrouble(text) {
  fill(fixture("#trouble"), text && h("p", {}, text));
}

function render() {
  if (server.state.revision >= 0 && !followingLink) showScreen();
  showTrouble(server.trouble ? addressed(server.trouble) : badLink);
}

function showScreen() {
  leave.hidden = server.state.host === null;
  const [key, make] = choose();
  if (key === shown?.key) return shown.screen.update?.();

  if (shown) badLink = null;
  shown?.lifetime.abort();
  document.querySelector("dialog")?.close();
  const lifetime = new AbortController();
  const screen = make(lifetime.signal);
  shown = { key, screen, lifetime };
  fill(fixture("main"), screen.element);
  document.title = `${screen.title} · connectk`;
  const section = `#${key.match(/^(analysis|puzzles|rules)/)?.[0] ?? "play"}`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
  screen.update?.();
  scrollTo(0, 0);
  const first = screen.element.querySelector("[data-focus]");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (settings.theme || system) === "dark" ? "light" : "dark";
  settings.theme = next === system ? "" : next;
  document.documentElement.dataset.theme = settings.theme;
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = /** @type {Element} */ (event.target);
  if (target.closest("input:not([type=checkbox]), textarea, dialog")) return;
  // In a list of games, up and down choose a game while left and right step through it.
  if (target.matches("select") && !/^Arrow(Left|Right)$/.test(event.key)) return;
  // A held key may step or aim, but must not drop a stream of checkers.
  const drops = /^(\d|Enter| |ArrowDown)$/.test(event.key) && target.closest(".stage");
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if ((event.repeat && drops) || shown?.screen.press?.(key)) event.preventDefault();
}

async function sayGoodbye() {
  if (await server.change("leave")) location.hash = "goodbye";
}

const leave = button([icon("leave"), h("span", {}, "Leave")], sayGoodbye, {
  class: "quiet",
  "aria-label": "Leave",
  hidden: "",
});
const themeLabel = "Switch between light and dark";
const theme = button(icon("theme"), switchTheme, {
  class: "quiet",
  "aria-label": themeLabel,
  title: themeLabel,
});

document.documentElement.dataset.theme = settings.theme;
fill(fixture("#tools"), theme, leave);
addEventListener("keydown", press);
addEventListener("hashchange", render);
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") return event.preventDefault();
  showTrouble(addressed(`that did not work: ${event.reason?.message}`));
});
server.addEventListener("change", render);
server.watch();
badLink = await followLink();
followingLink = false;
render();
