// Games on their way out of the page and into it.

import { announce, button, field, fill, form, h } from "../dom.js";
import { server } from "../server.js";
import { addressed } from "../words.js";

/** @import {Names, Position, Saved} from "../types.js" */

/** @param {() => {position: Position, names: Names}} subject */
export function saveButton(subject) {
  return button("Save game", async () => {
    const { position, names } = subject();
    const { filename, text } = await server.ask("save", { position, ...names });
    const href = URL.createObjectURL(new Blob([text], { type: "application/x-ndjson" }));
    h("a", { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** @param {() => string} text */
export function copyButton(text) {
  const element = button("Copy moves", async () => {
    await navigator.clipboard.writeText(text());
    announce(addressed("the moves are copied."));
    fill(element, "Copied ✓");
    setTimeout(() => fill(element, "Copy moves"), 1500);
  });
  return element;
}

/** @param {Saved} game */
function title({ id, first, second, result, reason }) {
  const ending =
    result === "draw" ? "a tie" : result ? `${{ first, second }[result]} won` : "unfinished";
  const forfeit = reason && reason !== "line" && reason !== "full" ? ` (${reason})` : "";
  return `${id}. ${first} – ${second}: ${ending}${forfeit}`;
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

/** @param {(game: Saved) => unknown} open */
export function fileOpener(open) {
  /** @type {Saved[]} */
  let games = [];
  const file = h("input", { type: "file" });
  const choice = h("select");
  const chooser = field("Game", choice);
  const remarks = h("p", { class: "note", role: "status" });
  chooser.hidden = true;

  async function read() {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    if (chosen.size > 12 << 20) {
      throw new Error(
        `${chosen.name} is over 12 MiB. Open a file with its first line and the games that you want, or run "connectk review --file" on it.`,
      );
    }
    const answer = await server.ask("open", { text: await textOf(chosen) });
    games = answer.games;
    fill(choice, ...games.map((game) => h("option", {}, title(game))));
    chooser.hidden = games.length < 2;
    const cut =
      answer.total > games.length
        ? [`These are the first ${games.length} of ${answer.total} games.`]
        : [];
    fill(remarks, [...cut, ...answer.notes].join(" "));
    open(games[0]);
  }

  const element = form(
    read,
    field("A saved game, a tournament's games.jsonl or a Kaggle episode", file),
    chooser,
    remarks,
  );
  // Else choosing the same file again, as when a tournament has gone on, would be no change.
  file.addEventListener("click", () => (file.value = ""));
  file.addEventListener("change", () => element.requestSubmit());
  choice.addEventListener("change", () => open(games[choice.selectedIndex]));
  return element;
}
