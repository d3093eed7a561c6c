// The drawing of a board, as one SVG element. It knows no rules and imports nothing, so any page
// can inline it with board.css. A checker keeps its element for as long as it stays on the board.

/** @typedef {"first" | "second"} Side */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{column: number, row: number}} Cell Counted from 0, at the bottom left. */
/** @typedef {Cell & {side: Side}} Checker */
/**
 * @typedef {"last" | "win" | "good" | "bad" | "threat" | "part" | "fall" | "shunned" | "paired"
 *   | "faint" | "rank"} MarkKind A rank is its row's number, on the frame.
 */
/** @typedef {Cell & {kind: MarkKind, side?: Side, step?: number}} Mark A side adds a ghost checker. */

const PITCH = 100;
const MARGIN = 14;
const HOLE = 40;

const STAR = "M0-21 6-6 21 0 6 6 0 21-6 6-21 0-6-6Z";
/** @type {Partial<Record<MarkKind, string>>} */
const SIGNS = {
  good: "M-8 0-2 6 8-6",
  bad: "M-6-6 6 6M6-6-6 6",
  threat: "M0-8V1M0 8v.1",
};
/** @type {Partial<Record<MarkKind, string>>} These fill the hole. */
const FIGURES = {
  fall: "M0-18V18M-15 3 0 18 15 3",
  shunned: "M-17 17 17-17M24 0a24 24 0 1 0-48 0 24 24 0 1 0 48 0",
  paired: "M-17-9H17M-17 9H17",
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * A checker around the origin. Red bears a ring and black a star, so colour is never needed.
 * @param {Side} side
 */
function face(side) {
  return svg(
    "g",
    { class: `face ${side}` },
    svg("circle", { class: "rim", r: 43 }),
    svg("circle", { class: "dish", r: 31 }),
    side === "first"
      ? svg("circle", { class: "emblem", r: 14 })
      : svg("path", { class: "emblem", d: STAR }),
  );
}

/**
 * A checker to stand beside text.
 * @param {Side} side
 */
export function checkerIcon(side) {
  const attributes = { class: "checker-icon", viewBox: "-46 -46 92 92", "aria-hidden": "true" };
  return svg("svg", attributes, face(side));
}

/**
 * A mark around the origin.
 * @param {Mark} mark
 */
function markParts({ kind, side, step, row }) {
  if (kind === "rank") return [svg("text", { x: -(PITCH / 2 + 2) }, `${row + 1}`)];
  const [figure, sign] = [FIGURES[kind], SIGNS[kind]];
  const parts = side ? [face(side)] : [];
  if (figure) parts.push(svg("path", { class: "figure", d: figure }));
  else if (kind !== "faint") parts.push(svg("circle", { class: "halo", r: 43 }));
  if (step) parts.push(svg("text", { class: "step" }, `${step}`));
  if (sign) {
    const badge = [svg("circle", { r: 17 }), svg("path", { d: sign })];
    parts.push(svg("g", { class: "badge", transform: "translate(31 -31)" }, ...badge));
  }
  return parts;
}

/**
 * A mark in a hole of its own, to stand beside text.
 * @param {Mark} mark
 */
export function markIcon(mark) {
  return svg(
    "svg",
    { class: "board mark-icon", viewBox: "-54 -54 108 108", "aria-hidden": "true" },
    svg("rect", { class: "plate", x: -54, y: -54, width: 108, height: 108, rx: 24 }),
    svg("circle", { class: "back", r: HOLE }),
    svg("g", { class: `sample ${mark.kind}` }, ...markParts(mark)),
  );
}

/**
 * The outlines of one column's holes, as path data.
 * @param {number} left
 * @param {number} height
 */
function holes(left, height) {
  const half = `a${HOLE} ${HOLE} 0 1 0`;
  const hole = `m${-HOLE} 0${half} ${2 * HOLE} 0${half} ${-2 * HOLE} 0z`;
  const rows = [...Array(height).keys()];
  return rows.map((row) => `M${left + PITCH / 2} ${(row + 0.5) * PITCH}${hole}`).join("");
}

/** @param {Checker} checker */
const keyOf = ({ column, row, side }) => `${column},${row},${side}`;

export class Board {
  /** @type {Map<string, SVGElement>} */
  #shown = new Map();
  #lane = svg("path", { class: "lane", visibility: "hidden" });
  #checkers = svg("g");
  #ghosts = svg("g");
  #marks = svg("g", { class: "marks" });
  #markedAs = "";

  /**
   * @param {Size} size
   * @param {{headroom?: boolean}} options Headroom is a row above the board, for a held checker.
   */
  constructor({ width, height }, { headroom = false } = {}) {
    this.width = width;
    this.height = height;
    const top = headroom ? -PITCH - MARGIN : -MARGIN;
    const across = width * PITCH + 2 * MARGIN;
    const down = height * PITCH + MARGIN - top;
    this.aspect = across / down;
    /** The share of the width that each side of the frame takes. */
    this.border = MARGIN / across;
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${-MARGIN} ${top} ${across} ${down}` },
      svg("rect", { class: "back", width: width * PITCH, height: height * PITCH, rx: 24 }),
      this.#ghosts,
      this.#checkers,
      ...this.#frame(),
      this.#lane,
      this.#marks,
    );
  }

  /**
   * Adds the checkers that are new and removes those that are gone.
   * @param {Checker[]} checkers In the order of play.
   * @param {{fall?: boolean}} options
   * @returns {Promise<unknown>} Settles when the new checkers have landed.
   */
  show(checkers, { fall = false } = {}) {
    const wanted = new Set(checkers.map(keyOf));
    for (const [key, element] of this.#shown) {
      if (wanted.has(key)) continue;
      element.remove();
      this.#shown.delete(key);
    }
    const moving = fall && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const falls = [];
    for (const checker of checkers.filter((each) => !this.#shown.has(keyOf(each)))) {
      const body = face(checker.side);
      const element = this.#at(checker, `checker ${checker.side}`, body);
      this.#shown.set(keyOf(checker), element);
      this.#checkers.append(element);
      if (moving) falls.push(this.#fall(body, checker.row).finished);
    }
    return Promise.allSettled(falls);
  }

  /** @param {Mark[]} marks They replace the earlier ones. */
  mark(marks) {
    // The same marks are left alone, so that their animation does not start again.
    if (JSON.stringify(marks) === this.#markedAs) return;
    this.#markedAs = JSON.stringify(marks);
    this.#marks.replaceChildren(
      ...marks.map((mark) => this.#at(mark, `mark ${mark.kind}`, ...markParts(mark))),
    );
  }

  /**
   * Holds a checker over its column, with a ghost where it would land.
   * @param {Checker | null} target
   */
  aim(target) {
    this.#lane.setAttribute("visibility", target ? "visible" : "hidden");
    this.#ghosts.replaceChildren();
    if (!target) return;
    const above = { column: target.column, row: this.height + (1.3 * MARGIN) / PITCH };
    const [left, round] = [target.column * PITCH, `a${PITCH / 2} ${PITCH / 2} 0 0 1`];
    const outline = `M${left} ${PITCH / 2}${round} ${PITCH} 0v${(this.height - 1) * PITCH}${round} ${-PITCH} 0z`;
    this.#lane.setAttribute("d", outline + holes(left, this.height));
    this.#ghosts.append(
      this.#at(above, "held", face(target.side)),
      this.#at(target, "ghost", face(target.side)),
    );
  }

  /**
   * @param {Cell} cell
   * @param {string} classes
   * @param {...Node} children
   */
  #at({ column, row }, classes, ...children) {
    const transform = `translate(${(column + 0.5) * PITCH} ${(this.height - row - 0.5) * PITCH})`;
    const attributes = { class: classes, transform, "data-cell": `${column},${row}` };
    return svg("g", attributes, ...children);
  }

  /** The front plate, through whose holes the checkers show, over a darker copy for depth. */
  #frame() {
    const [across, down, bend] = [this.width * PITCH, this.height * PITCH, 2 * MARGIN];
    /** @type {(x: number, y: number) => string} */
    const corner = (x, y) => `a${bend} ${bend} 0 0 1 ${x * bend} ${y * bend}`;
    let d =
      `M${MARGIN} ${-MARGIN}h${across - bend}${corner(1, 1)}v${down - bend}${corner(-1, 1)}` +
      `h${bend - across}${corner(-1, -1)}v${bend - down}${corner(1, -1)}z`;
    for (let x = 0; x < across; x += PITCH) d += holes(x, this.height);
    return [
      svg("path", { class: "depth", d, transform: "translate(0 4)" }),
      svg("path", { class: "plate", d }),
    ];
  }

  /**
   * A free fall from above the board, and one small bounce.
   * @param {SVGElement} body
   * @param {number} row
   */
  #fall(body, row) {
    const distance = (this.height - row) * PITCH + MARGIN;
    const [down, up] = ["cubic-bezier(.33, 0, .67, .33)", "cubic-bezier(.33, .67, .67, 1)"];
    return body.animate(
      [
        { transform: `translateY(${-distance}px)`, easing: down },
        { transform: "none", offset: 0.7, easing: up },
        { transform: `translateY(${-Math.min(distance / 22, 30)}px)`, offset: 0.85, easing: down },
        { transform: "none" },
      ],
      Math.min(20 * Math.sqrt(distance), 650),
    );
  }
}
