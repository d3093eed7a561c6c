// Before each game: the opponent, who goes first, and the board.

import { checkerIcon } from "../board/board.js";
import { button, field, fill, form, h, icon, toggle } from "../dom.js";
import { settings } from "../storage.js";
import { editNames, typedName } from "../parts/names.js";
import { shapeFields } from "../parts/shape-fields.js";
import { server } from "../server.js";
import { addressed, COLOUR, shapeText } from "../words.js";

/** @import {Child} from "../dom.js" */
/** @import {Game, Screen} from "../types.js" */

/**
 * @param {string} name
 * @param {Child} legend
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

/** @param {Game | null} game */
const isUnderWay = (game) => game && !game.board.result && game.board.moves.length > game.opening;

/** @returns {Screen} */
export function setup() {
  const { levels, shape, game, offer } = server.state;
  const [COMPUTER, PERSON, BOT] = [0, 1, 2];
  const opponents = [
    [icon("computer"), "The computer"],
    [icon("person"), "Another person"],
    ...(offer.bot === null ? [] : [[icon("bot"), offer.bot]]),
  ];
  const usual = settings.againstPerson ? PERSON : COMPUTER;
  const opponent = choice("opponent", "Your opponent", opponents, offer.bot === null ? usual : BOT);
  const rungs = levels.map(({ name }, index) => [h("b", {}, `${index + 1}`), " ", name]);
  const level = choice("level", "Level", rungs, settings.level);
  const manner = h("p", { class: "note manner", "aria-live": "polite" });
  level.element.append(manner);
  const guest = h("input", { value: settings.guest, placeholder: "Guest", autocomplete: "off" });
  const guestField = field("Their name", guest);
  const [host, rival, question] = [h("span"), h("span"), h("span")];
  const starters = [host, rival].map((name) => [checkerIcon("first"), name]);
  const starter = choice("starter", question, starters, Number(!settings.hostFirst));
  const { from } = offer;
  const given = toggle(
    `Start from the given position, on ${shapeText(from?.shape ?? shape)}`,
    from !== null,
  );
  const board = shapeFields(shape);
  const more = h("details", {}, h("summary", {}, "More options"), board.element);
  more.open = offer.pending || shape.width !== 7 || shape.height !== 6 || shape.k !== 4;
  const heading = h("h1", { tabindex: -1, "data-focus": "" });

  function update() {
    const against = opponent.read();
    if (against !== BOT) settings.againstPerson = against === PERSON;
    settings.level = level.read();
    settings.guest = guest.value;
    settings.hostFirst = starter.read() === 0;
    level.element.hidden = against !== COMPUTER;
    guestField.hidden = against !== PERSON;
    more.hidden = given.input.checked;
    const described = `${levels[settings.level].name}: ${levels[settings.level].manner}`;
    if (manner.textContent !== described) fill(manner, described);
    fill(heading, addressed("who will you play?"));
    fill(host, server.state.host);
    fill(rival, ["Computer", guest.value.trim() || "Guest", offer.bot][against]);
    const next = from && given.input.checked ? COLOUR[from.to_move] : null;
    fill(question, next ? `Who plays red? It is ${next}'s move.` : "Who goes first, with red?");
  }

  function rivalChosen() {
    if (opponent.read() === PERSON) return { guest: typedName(guest) };
    return opponent.read() === BOT ? { bot: true } : { level: settings.level };
  }

  async function start() {
    const seats = { ...rivalChosen(), host_side: settings.hostFirst ? "first" : "second" };
    const from_offer = given.input.checked;
    const chosen = from_offer ? shape : await board.read();
    if (!chosen) return;
    const warning = addressed("your game is not finished. Give it up and start a new one?");
    if (isUnderWay(server.state.game) && !confirm(warning)) return;
    if (await server.change("start", { ...seats, from_offer, shape: chosen }))
      location.hash = "play";
  }

  const questions = form(
    start,
    opponent.element,
    level.element,
    guestField,
    starter.element,
    from && given.element,
    more,
    h("button", { class: "primary large" }, "Start the game"),
  );
  questions.addEventListener("input", update);
  const back = h("a", { class: "button", href: "#play" }, "Back to the game in progress");
  const others = h(
    "div",
    { class: "row links" },
    game && !game.board.result ? back : null,
    button("Change your name", editNames),
  );
  return {
    title: "New game",
    element: h("section", { class: "card sheet" }, heading, questions, others),
    update,
  };
}
