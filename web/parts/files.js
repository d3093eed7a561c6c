// Games on their way out of the page and into it.

import { button, field, fill, form, h } from "../dom.js";
import { server } from "../server.js";
import { openDialog } from "./dialog.js";
import { persisted } from "../storage.js";
import { forfeitText } from "../words.js";

/** @import {Played, Saved} from "../types.js" */

/** The last file's games, and which of them was chosen. */
const listed = persisted(
  "sessionStorage",
  { games: /** @type {Saved[]} */ ([]), notes: "" },
  "games",
);
const chosen = persisted("sessionStorage", { index: 0 }, "chosen-game");

/** @param {() => Played} game */
export function saveButton(game) {
  return button("Save game", async () => {
    if (game().position.setup) {
      const reason =
        "A saved game needs all its moves, and this one began from a pasted board. Share it as a link instead.";
      return openDialog("Save game", h("p", {}, reason));
    }
    const { filename, text } = await server.ask("save", game());
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ndjson" }));
    h("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** @param {Saved} game */
function title(game) {
  const { id, first, second, result } = game;
  const ending = result === "draw" ? "a tie" : result ? `${game[result]} won` : "unfinished";
  const forfeit = forfeitText(game);
  return `${id}. ${first} – ${second}: ${ending}${forfeit && ` (${forfeit})`}`;
}

/**
 * Unlike File.text(), this heeds the byte-order mark of UTF-16.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsText(file);
  });
}

/** @param {(game: Saved, fromFile: boolean) => unknown} open */
export function fileOpener(open) {
  const input = h("input", { type: "file" });
  const choice = h("select");
  const chooser = field("Game", choice);
  const remarks = h("p", { class: "note", role: "status" });

  function list() {
    fill(choice, ...listed.games.map((game) => h("option", {}, title(game))));
    choice.selectedIndex = chosen.index;
    chooser.hidden = listed.games.length < 2;
    fill(remarks, listed.notes);
  }

  async function read() {
    const [file] = input.files ?? [];
    if (!file) return;
    if (file.size > 12 << 20) {
      throw new Error(
        `${file.name} is over 12 MiB. Open a file with its first line and the games that you want.`,
      );
    }
    const { games, total, notes } = await server.ask("open", { text: await textOf(file) });
    const cut =
      total > games.length ? [`These are the first ${games.length} of ${total} games.`] : [];
    Object.assign(listed, { games, notes: [...cut, ...notes].join(" ") });
    chosen.index = 0;
    list();
    open(games[0], true);
  }

  const label = "A saved game, a tournament's games.jsonl or a Kaggle episode";
  const questions = form(read, field(label, input), chooser, remarks);
  // Else choosing the same file again, as when a tournament has gone on, would be no change.
  input.addEventListener("click", () => (input.value = ""));
  input.addEventListener("change", () => questions.requestSubmit());
  choice.addEventListener("change", () => {
    chosen.index = choice.selectedIndex;
    open(listed.games[chosen.index], false);
  });
  list();
  const element = h("details", {}, h("summary", {}, "Open a game"), questions);
  element.open = !chooser.hidden;
  return element;
}
