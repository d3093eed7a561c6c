// People's names, as they are typed and corrected.

import { field, form, h } from "../dom.js";
import { server } from "../server.js";
import { settings } from "../storage.js";
import { openDialog } from "./dialog.js";

/** @param {HTMLInputElement} input Its name, unless the server would cut that short. */
export function typedName(input) {
  const most = server.state.longest_name;
  const { length } = [...new Intl.Segmenter().segment(input.value.trim())];
  if (length <= most) return input.value;
  input.focus();
  throw new Error(`A name can have ${most} characters, and this one has ${length}.`);
}

export function editNames() {
  const { host, game } = server.state;
  const rival = game?.seats[game.host_side === "first" ? "second" : "first"];
  const name = h("input", { value: host ?? "", autocomplete: "given-name" });
  const guest =
    rival?.level === null && !rival.bot
      ? h("input", { value: rival.name, autocomplete: "off" })
      : null;
  async function save() {
    const names = { name: typedName(name), guest: guest ? typedName(guest) : undefined };
    if (!(await server.change("name", names))) return;
    settings.name = names.name;
    settings.guest = names.guest ?? settings.guest;
    dialog.close();
  }
  const dialog = openDialog(
    guest ? "Change the names" : "Change your name",
    form(
      save,
      field("Your name", name),
      guest && field("Their name", guest),
      h("button", { class: "primary" }, "Save"),
    ),
  );
}
