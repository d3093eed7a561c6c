// Before each game: the opponent, who goes first, and the board.

import { checkerIcon } from "../board/board.js";
import { field, fill, form, h, icon } from "../dom.js";
import { settings } from "../storage.js";
import { shapeFields } from "../parts/shape-fields.js";
import { server } from "../server.js";
import { addressed } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Screen} from "../types.js" */

/**
 * @param {string} name
 * @param {string} legend
 * @param {Child[][]} options
 * @param {number} chosen
 */
function choice(name, legend, options, chosen) {
  const inputs = options.map(() => h("input", { type: "radio", name }));
  (inputs[chosen] ?? inputs[0]).checked = true;
  const tiles = options.map((content, index) =>
    h("label", { class: "tile" }, inputs[index], ...content),
  );
  return {
    element: h(
      "fieldset",
      {},
      h("legend", {}, legend),
      h("div", { class: `tiles ${name}` }, ...tiles),
    ),
    read: () => inputs.findIndex((input) => input.checked),
  };
}

/** @returns {Screen} */
export function setup() {
  const { host, levels, shape, game } = server.state;
  const opponents = [
    [icon("computer"), "The computer"],
    [icon("person"), "Another person"],
  ];
  const opponent = choice("opponent", "Your opponent", opponents, Number(settings.againstPerson));
  const rungs = levels.map(({ name }, index) => [h("b", {}, `${index + 1}`), " ", name]);
  const level = choice("level", "Level", rungs, settings.level);
  const manner = h("p", { class: "note manner", "aria-live": "polite" });
  level.element.append(manner);
  const guest = h("input", { value: settings.guest, placeholder: "Guest", autocomplete: "off" });
  const guestField = field("Their name", guest);
  const rival = h("span");
  const starters = [
    [checkerIcon("first"), h("span", {}, host)],
    [checkerIcon("first"), rival],
  ];
  const starter = choice(
    "starter",
    "Who goes first, with red?",
    starters,
    Number(!settings.hostFirst),
  );
  const board = shapeFields(shape);
  const more = h("details", {}, h("summary", {}, "More options"), board.element);
  more.open = shape.width !== 7 || shape.height !== 6 || shape.k !== 4;

  function refresh() {
    settings.againstPerson = opponent.read() === 1;
    settings.level = level.read();
    settings.guest = guest.value;
    settings.hostFirst = starter.read() === 0;
    level.element.hidden = settings.againstPerson;
    guestField.hidden = !settings.againstPerson;
    const described = `${levels[settings.level].name}: ${levels[settings.level].manner}`;
    if (manner.textContent !== described) fill(manner, described);
    fill(rival, settings.againstPerson ? guest.value.trim() || "Guest" : "Computer");
  }

  async function start() {
    const against = settings.againstPerson ? { guest: settings.guest } : { level: settings.level };
    const host_side = settings.hostFirst ? "first" : "second";
    if (await server.change("start", { ...against, host_side, shape: board.read() }))
      location.hash = "play";
  }

  const questions = form(
    start,
    opponent.element,
    level.element,
    guestField,
    starter.element,
    more,
    h("button", { class: "primary large" }, "Start the game"),
    game && !game.board.result
      ? h("a", { class: "button quiet", href: "#play" }, "Back to the game in progress")
      : null,
  );
  questions.addEventListener("input", refresh);
  refresh();
  const heading = h("h1", { tabindex: -1, "data-focus": "" }, addressed("who will you play?"));
  return { title: "New game", element: h("section", { class: "card sheet" }, heading, questions) };
}
