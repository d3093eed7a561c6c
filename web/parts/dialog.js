// A box in front of the page, which is gone once it is closed.

import { button, h } from "../dom.js";

/** @import {Child} from "../dom.js" */

/**
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { class: "quiet" });
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "card" }, h("h2", {}, title), ...children, close),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
