// On leaving: the games won out of the games played.

import { button, h } from "../dom.js";
import { server } from "../server.js";

/** @import {Screen, Tally} from "../types.js" */

/** @param {Tally} tally */
function score({ won, tied, lost, message }) {
  const counts = Object.entries({ won, tied, lost }).map(([label, count]) =>
    h("span", { class: label }, h("b", {}, `${count}`), label),
  );
  return h(
    "div",
    { class: "score" },
    h("p", { class: "lead" }, message),
    h("div", { class: "row", "aria-hidden": "true" }, ...counts),
  );
}

/** A button that gives whoever left their game and tally back, if somebody did. */
export function wayBack() {
  const { farewell: left } = server.state;
  async function comeBack() {
    if (await server.change("return")) location.hash = "play";
  }
  return left && button(`Carry on as ${left.name}`, comeBack);
}

/** @returns {Screen} */
export function farewell() {
  const { message = "", tallies = [] } = server.state.farewell ?? {};
  const element = h(
    "section",
    { class: "card sheet farewell" },
    h("h1", { tabindex: -1, "data-focus": "" }, message),
    ...tallies.map(score),
    h("a", { class: "button primary large", href: "#play" }, "Start afresh"),
    wayBack(),
    server.standalone
      ? null
      : h(
          "p",
          { class: "note" },
          "You can close this tab. Ctrl-C in the terminal stops the program.",
        ),
  );
  return { title: "Goodbye", element };
}
