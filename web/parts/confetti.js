// A short burst for a person who has won.

import { h, reducedMotion } from "../dom.js";

const PIECES = 70;

/** @param {HTMLElement} over */
export async function confetti(over) {
  if (reducedMotion()) return;
  const pieces = Array.from({ length: PIECES }, () => h("i"));
  const cloud = h("div", { class: "confetti" }, ...pieces);
  over.append(cloud);
  const flights = pieces.map((piece) => {
    const [x, y, turns] = [Math.random() - 0.5, Math.random(), 6 * Math.random() - 3];
    const frames = [
      { translate: "0 0", rotate: "0turn", easing: "ease-out" },
      { translate: `${70 * x}cqw ${-10 - 35 * y}cqh`, opacity: 1, offset: 0.35, easing: "ease-in" },
      { translate: `${100 * x}cqw 45cqh`, rotate: `${turns}turn`, opacity: 0 },
    ];
    return piece.animate(frames, { duration: 1400 + 900 * y, fill: "forwards" }).finished;
  });
  await Promise.allSettled(flights);
  cloud.remove();
}
