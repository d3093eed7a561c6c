// A mistake's reason, as marks on the board.

/** @import {Mark, Mistake} from "../types.js" */

/**
 * @param {Mistake} mistake
 * @returns {Mark[]} For the board just after it.
 */
export function marksOf({ side, reason, lines, cells, reply, played, better }) {
  const other = side === "first" ? "second" : "first";
  /** @type {Mark[]} */
  const marks = [
    { ...played, kind: "bad" },
    { ...better, kind: "good", side },
  ];
  const threatener = reason === "missed_win" ? side : other;
  if (reply) marks.push({ ...reply, kind: "part", side: other });
  for (const cell of cells) marks.push({ ...cell, kind: "threat", side: threatener });
  for (const cell of lines.flat()) marks.push({ ...cell, kind: "part" });
  // A cell keeps only the first of its marks, which is the one that says most.
  return marks.filter(
    (mark) => mark === marks.find((each) => each.column === mark.column && each.row === mark.row),
  );
}
