// @ts-check
"use strict";
// A page may include this more than once, and a site generator may read it as a template. So it
// keeps nothing in globals, is all ASCII, and never has two opening braces in a row.
(() => {
  const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
  /** The version of what is kept in localStorage. */
  const VERSION = 1;
  /** The event by which the copies of a puzzle on one page keep in step. */
  const PROGRESS = "gridpress-progress";
  /** A player who enters more digits than this after a restart has meant it. */
  const SLIPS = 5;
  /** In pixels: a smaller cell is hard to hit with a finger, or with a mouse. */
  const LEAST_CELL = matchMedia("(pointer: coarse)").matches ? 34 : 22;
  /** The attributes that list a table's rules, beyond their names. */
  const LISTS = ["grids", "cages", "houses", "odd", "even"];
  const ARROWS = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);

  /**
   * @typedef {object} Progress
   * @property {number[]} values The digit of each cell.
   * @property {number[]} marks Its pencil marks, as a set of bits.
   */

  /** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
  /** @type {(cell: Element) => number} */
  const digitIn = (cell) => (cell.textContent ? SYMBOLS.indexOf(cell.textContent) + 1 : 0);
  /** @type {(tag: string, properties: object) => HTMLElement} */
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /** The rules that a table states. A cell is its index, row by row, and the holes between grids count too. */
  class Rules {
    /** @param {HTMLElement} table @param {HTMLElement[]} cells */
    constructor(table, cells) {
      const { dataset } = table;
      const [size, width] = [Number(dataset.size ?? 9), all(table, "tr:first-child td").length];
      /** @type {(text: string) => number[]} The cells in a text such as "17=r1c1+r1c2". */
      const cellsIn = (text) => Array.from(text.matchAll(/r(\d+)c(\d+)/g), ([, row, column]) => (+row - 1) * width + +column - 1);
      /** @type {(name: string) => string[]} */
      const listed = (name) => dataset[name]?.split(" ") ?? [];
      this.size = size;
      this.width = width;
      this.holes = cells.map((cell) => cell.classList.contains("hole"));
      /** The cells of each grid, row by row. */
      this.grids = cellsIn(dataset.grids ?? "r1c1").map((corner) =>
        Array.from({ length: size * size }, (_, nth) => corner + Math.floor(nth / size) * width + (nth % size)));
      /** A sum that is not stated is 0. */
      this.cages = listed("cages").map((cage) => ({ sum: parseInt(cage) || 0, cells: cellsIn(cage) }));
      this.odd = new Set(cellsIn(dataset.odd ?? ""));
      this.even = new Set(cellsIn(dataset.even ?? ""));

      const houses = this.grids.flatMap((grid) => this.housesOf(grid, dataset));
      const groups = [...houses, ...listed("houses").map(cellsIn), ...this.cages.map((cage) => cage.cells)];
      const peers = cells.map(() => new Set());
      groups.forEach((group) => group.forEach((cell) => group.forEach((other) => other !== cell && peers[cell].add(other))));
      /** @type {number[][]} For each cell, the cells that may not hold its digit. */
      this.peers = peers.map((own) => [...own]);
    }

    /** @param {number[]} grid @param {DOMStringMap} dataset @returns {number[][]} */
    housesOf(grid, { box = "3x3", regions, rules = "" }) {
      const [{ size }, names, houses] = [this, rules.split(" "), new Map()];
      const [[width, height], period] = [box.split("x").map(Number), Math.sqrt(size) + 1];
      /** @type {(way: string) => boolean} */
      const hasDiagonal = (way) => names.includes("diagonal") || names.includes(`${way}-diagonal`);
      grid.forEach((cell, nth) => {
        const [row, column] = [Math.floor(nth / size), nth % size];
        const own = [
          `row ${row}`,
          `column ${column}`,
          regions ? `region ${regions[cell]}` : `box ${Math.floor(row / height)} ${Math.floor(column / width)}`,
          names.includes("hyper") && row % period && column % period && `hyper ${Math.floor(row / period)} ${Math.floor(column / period)}`,
          hasDiagonal("falling") && row === column && "falling",
          hasDiagonal("rising") && row + column === size - 1 && "rising",
        ];
        // A jigsaw region may reach out of its grid.
        if (regions) houses.set(own[2], [...this.holes.keys()].filter((other) => regions[other] === regions[cell] && other !== cell));
        own.filter(Boolean).forEach((house) => houses.set(house, [...(houses.get(house) ?? []), cell]));
      });
      return [...houses.values()];
    }

    /** @param {number[]} values @returns {number[][]} The cages that are full with another sum, or have reached theirs too soon. */
    wrongSums(values) {
      const wrong = this.cages.filter(({ sum, cells }) => {
        const total = cells.reduce((total, cell) => total + values[cell], 0);
        return sum && (cells.every((cell) => values[cell]) ? total !== sum : total >= sum);
      });
      return wrong.map((cage) => cage.cells);
    }

    /** @param {number} index @param {number} value @returns {boolean} */
    breaksParity(index, value) {
      return value > 0 && (value % 2 ? this.even : this.odd).has(index);
    }

    /** @param {number} index @param {number[]} step @returns {number} The next cell that way, over holes and around the edge. */
    next(index, [down, across]) {
      const [{ width }, height] = [this, this.holes.length / this.width];
      const next = ((Math.floor(index / width) + down + height) % height) * width + ((index + across + width) % width);
      return this.holes[next] ? this.next(next, [down, across]) : next;
    }
  }

  /**
   * The digit or Latin letter that a key stands for on any layout, and whether Shift changes its meaning.
   * AZERTY needs Shift for its digits, and a Russian layout has no Z. Where a key says neither, its place does.
   * @param {KeyboardEvent} event @returns {[string, boolean]}
   */
  function symbolOf({ key, code, shiftKey }) {
    if (/^\d$/.test(key)) return [key, false];
    if (/^[a-z]$/i.test(key)) return [key.toUpperCase(), shiftKey];
    const hasOwnMeaning = key.length === 1 && key < "\x80" && !code.startsWith("Digit");
    return [hasOwnMeaning ? "" : (/^(?:Digit|Key)(.)$/.exec(code)?.[1] ?? ""), shiftKey];
  }

  /** One puzzle's progress in localStorage, which other tabs share. */
  class Store {
    /** @param {string} key @param {number[]} givens @param {number} size */
    constructor(key, givens, size) {
      this.size = size;
      this.key = key;
      this.givens = givens;
    }

    /** @returns {Progress | null} */
    read() {
      try {
        const { version, values, marks } = JSON.parse(localStorage.getItem(this.key) ?? "{}");
        const { size } = this;
        /** @type {(list: unknown[], limit: number) => boolean} */
        const fits = (list, limit) =>
          list.length === this.givens.length && list.every((item) => Number.isInteger(item) && Number(item) >= 0 && Number(item) <= limit);
        if (version !== VERSION || !fits(values, size) || !fits(marks, 2 ** size - 1)) return null;
        return { values: this.givens.map((given, index) => given || values[index]), marks };
      } catch {
        return null;
      }
    }

    /** @param {Progress | null} progress @returns {boolean} Whether the browser had room, and the will. */
    write(progress) {
      try {
        if (progress) localStorage.setItem(this.key, JSON.stringify({ version: VERSION, ...progress }));
        else localStorage.removeItem(this.key);
        return true;
      } catch {
        return false;
      }
    }
  }

  /** The state of a puzzle, and the moves that change it. */
  class Game {
    /** @param {string} key @param {number[]} givens @param {Rules} rules @param {() => void} onChange */
    constructor(key, givens, rules, onChange) {
      this.givens = givens;
      this.rules = rules;
      this.onChange = onChange;
      this.store = new Store(key, givens, rules.size);
      /** What the last restart cleared, so that Undo brings it back even after a reload. */
      this.cleared = new Store(`${key}:cleared`, givens, rules.size);
      this.progress = this.store.read() ?? this.fresh();
      this.isSaved = true;
      /** @type {[Progress, Progress][]} The moves made here, each as before and after. */
      this.moves = [];

      const catchUp = () => this.isSaved && this.show(this.store.read() ?? this.fresh());
      addEventListener("storage", (event) => event.key === key && catchUp());
      addEventListener("pageshow", (event) => event.persisted && catchUp());
      addEventListener(PROGRESS, (event) => {
        const { detail } = /** @type {CustomEvent} */ (event);
        if (detail.key !== key) return;
        this.isSaved = detail.isSaved;
        this.show(detail.progress);
      });
    }

    /** @returns {Progress} */
    fresh() {
      return { values: [...this.givens], marks: this.givens.map(() => 0) };
    }

    /** @param {Progress} progress */
    show(progress) {
      this.progress = progress;
      this.onChange();
    }

    /** @param {(progress: Progress) => unknown} edit @returns {[Progress, Progress] | null} The move, if it changes anything. */
    apply(edit) {
      const before = (this.isSaved && this.store.read()) || this.progress;
      const progress = structuredClone(before);
      edit(progress);
      if (JSON.stringify(progress) === JSON.stringify(before)) return null;
      dispatchEvent(new CustomEvent(PROGRESS, { detail: { key: this.store.key, progress, isSaved: this.store.write(progress) } }));
      return [before, progress];
    }

    /** @param {(progress: Progress) => unknown} edit @returns {Progress | undefined} What it has replaced. */
    move(edit) {
      const move = this.apply(edit);
      if (move) this.moves.push(move);
      return move?.[0];
    }

    /** Takes back only what a move has changed, and only where nobody has changed it since. */
    undo() {
      const cleared = this.moves.length ? null : this.cleared.read();
      const [before, after] = this.moves.pop() ?? [cleared ?? this.fresh(), this.fresh()];
      if (JSON.stringify(before) === JSON.stringify(this.cleared.read())) this.cleared.write(null);
      this.apply(({ values, marks }) => values.forEach((value, index) => {
        if (value === after.values[index]) values[index] = before.values[index];
        const changed = before.marks[index] ^ after.marks[index];
        marks[index] = (marks[index] & ~changed) | (before.marks[index] & changed);
      }));
    }

    /** @returns {boolean} Whether there was anything to clear. */
    restart() {
      const before = this.move((progress) => Object.assign(progress, this.fresh()));
      if (!before) return false;
      const earlier = this.cleared.read() ?? before;
      this.cleared.write({
        values: before.values.map((value, index) => earlier.values[index] || value),
        marks: before.marks.map((marks, index) => earlier.marks[index] | marks),
      });
      return true;
    }

    /** @param {number} index @param {number} digit */
    fill(index, digit) {
      this.move(({ values, marks }) => {
        values[index] = digit;
        this.rules.peers[index].forEach((peer) => (marks[peer] &= ~(1 << (digit - 1))));
      });
      if (this.progress.values.filter((value, cell) => value !== this.givens[cell]).length > SLIPS) this.cleared.write(null);
    }

    /** @param {number} index @param {number} digit */
    mark(index, digit) {
      this.move(({ marks }) => (marks[index] ^= 1 << (digit - 1)));
    }

    /** @param {number} index */
    erase(index) {
      this.move(({ values, marks }) => ((values[index] ? values : marks)[index] = 0));
    }

    /** @param {number} index @returns {number[]} The cells that hold its digit too, and may not. */
    rivals(index) {
      const { values } = this.progress;
      return values[index] ? this.rules.peers[index].filter((peer) => values[peer] === values[index]) : [];
    }

    /** @returns {number} How many pairs of cells are rivals, and how many sums and parities are wrong. */
    conflicts() {
      const [{ values }, { rules }] = [this.progress, this];
      const parities = values.filter((value, index) => rules.breaksParity(index, value));
      return values.flatMap((_, index) => this.rivals(index)).length / 2 + rules.wrongSums(values).length + parities.length;
    }

    /** @returns {boolean} */
    isSolved() {
      return this.progress.values.every((value, index) => value || this.rules.holes[index]) && !this.conflicts();
    }
  }

  /** A game on the page: its grid, its buttons and its keys. */
  class Board {
    /** @param {HTMLElement} article */
    constructor(article) {
      const [table, answer] = all(article, "table");
      this.article = article;
      this.cells = all(table, "td");
      this.frame = all(article, ".frame")[0];
      this.rules = new Rules(table, this.cells);
      this.size = this.rules.size;
      // Of several solutions, the page's is no better than the player's.
      this.solution = answer && article.dataset.status === "unique" ? all(answer, "td").map(digitIn) : null;
      const [givens, { box, regions, rules }] = [this.cells.map(digitIn), table.dataset];
      const lists = LISTS.filter((name) => table.dataset[name]).map((name) => `${name}=${table.dataset[name]}`);
      const key = ["gridpress", givens.map((digit) => SYMBOLS[digit - 1] ?? ".").join(""), regions ?? box ?? "", rules ?? "", ...lists].join(":");
      this.game = new Game(key, givens, this.rules, () => this.draw());
      /** The cell that Tab leads to. It is selected only once the player has been there. */
      this.current = Math.max(this.rules.holes.indexOf(false), givens.findIndex((given, index) => !given && !this.rules.holes[index]));
      /** @type {number[] | undefined} Of overlapping grids, the one that is being played. */
      this.grid = undefined;
      this.isZoomed = false;
      this.article.style.setProperty("--digits", `${this.size}`);
      /** Each cell's cage and parity in words. They move into its label, since a tooltip would cover the grid. */
      this.descriptions = this.cells.map((cell) => cell.title);
      this.cells.forEach((cell) => cell.removeAttribute("title"));
      this.hasSelection = false;
      this.usesPencil = false;

      table.setAttribute("role", "grid");
      this.cells.forEach((cell, index) => givens[index] && cell.setAttribute("aria-readonly", "true"));
      this.controls = this.addControls();
      article.addEventListener("keydown", (event) => this.onKey(event));
      table.addEventListener("focusin", (event) => this.select(this.cells.indexOf(/** @type {HTMLElement} */ (event.target))));
      // Zooming waits for the click, or another cell would move under the finger.
      table.addEventListener("click", (event) => {
        const cell = /** @type {HTMLElement} */ (event.target).closest("td");
        if (!cell || cell.classList.contains("hole")) return;
        cell.focus();
        if (this.rules.grids.length > 1 && cell.offsetWidth < LEAST_CELL) this.zoom(true);
        else this.followSelection();
      });
      this.draw();
    }

    /** @returns {HTMLElement} */
    addControls() {
      const template = /** @type {HTMLTemplateElement} */ (this.article.closest(".gridpress-play")?.querySelector("template"));
      const controls = /** @type {HTMLElement} */ (all(template.content, ".gridpress-controls")[0].cloneNode(true));
      const [digits] = all(controls, ".digits");
      /** @type {(most: number) => string} As many keys in each row. */
      const keys = (most) => `${Math.ceil(this.size / Math.ceil(this.size / most))}`;
      digits.style.setProperty("--keys", keys(9));
      digits.style.setProperty("--keys-beside", keys(this.size > 9 ? 8 : 5));
      for (let digit = 1; digit <= this.size; digit++) {
        digits.append(element("button", { type: "button", textContent: SYMBOLS[digit - 1], onclick: () => this.enter(digit, this.usesPencil) }));
      }
      const actions = {
        pencil: () => this.togglePencil(),
        erase: () => this.isEditable() && this.game.erase(this.current),
        undo: () => this.game.undo(),
        check: () => this.check(),
        zoom: () => this.zoom(!this.isZoomed),
        restart: () => this.game.restart() && this.say("restarted"),
      };
      for (const [name, action] of Object.entries(actions)) {
        all(controls, `[data-action="${name}"]`)[0].addEventListener("click", action);
      }
      if (this.rules.grids.length === 1) all(controls, '[data-action="zoom"]')[0].remove();
      // A click on a button leaves the keyboard with the grid.
      controls.addEventListener("mousedown", (event) => {
        if (!this.hasSelection) return;
        event.preventDefault();
        this.cells[this.current].focus({ preventScroll: true });
      });
      all(this.article, ".below")[0].prepend(controls);
      return controls;
    }

    /** @returns {boolean} */
    isEditable() {
      if (!this.hasSelection) this.say("choose");
      return this.hasSelection && !this.game.givens[this.current];
    }

    /** @param {number} digit @param {boolean} isMark */
    enter(digit, isMark) {
      if (!this.isEditable()) return;
      if (!isMark) this.game.fill(this.current, digit);
      else if (this.game.progress.values[this.current]) this.say("filled");
      else this.game.mark(this.current, digit);
      this.showMessage();
    }

    togglePencil() {
      this.usesPencil = !this.usesPencil;
      all(this.controls, '[data-action="pencil"]')[0].setAttribute("aria-pressed", `${this.usesPencil}`);
    }

    /** @param {boolean} isZoomed Whether one grid fills the frame, in place of the whole board. */
    zoom(isZoomed) {
      [this.isZoomed, this.grid] = [isZoomed, undefined];
      this.frame.classList.toggle("zoomed", isZoomed);
      all(this.controls, '[data-action="zoom"]')[0].setAttribute("aria-pressed", `${isZoomed}`);
      this.followSelection();
    }

    /** Once the selection has left the grid that was being played, centres the nearest grid that has it. */
    followSelection() {
      if (!this.isZoomed || this.grid?.includes(this.current)) return;
      const frame = this.frame.getBoundingClientRect();
      const moves = this.rules.grids.filter((grid) => grid.includes(this.current)).map((grid) => {
        const [first, last] = [grid[0], grid[grid.length - 1]].map((index) => this.cells[index].getBoundingClientRect());
        const left = (first.left + last.right - this.frame.clientWidth) / 2 - frame.left;
        return { grid, left, top: (first.top + last.bottom - this.frame.clientHeight) / 2 - frame.top };
      });
      const [{ grid, left, top }] = moves.sort((a, b) => Math.hypot(a.left, a.top) - Math.hypot(b.left, b.top));
      this.grid = grid;
      this.frame.scrollBy(left, top);
      this.cells[this.current].scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    /** Without the solution, nobody can tell which of two rivals is the wrong one. */
    check() {
      const { game, solution } = this;
      const wrong = this.cells.filter((_, index) => solution && ![0, solution[index]].includes(game.progress.values[index]));
      wrong.forEach((cell) => cell.classList.add("wrong"));
      if (wrong.length) this.say("mistakes", wrong.length);
      else if (game.conflicts()) this.say("conflicts", game.conflicts());
      else this.say(game.isSolved() ? "solved" : solution ? "correct" : "consistent");
      this.showMessage();
    }

    /** @param {string} key Of a label, or none. @param {number} [count] */
    say(key, count) {
      const text = this.controls.dataset[key] ?? "";
      all(this.controls, ".message")[0].textContent = !count ? text : text.includes("{}") ? text.replace("{}", `${count}`) : `${text} ${count}`;
    }

    showMessage() {
      const [message] = all(this.controls, ".message");
      if (message.textContent && this.game.isSaved) message.scrollIntoView({ block: "nearest" });
    }

    /** @param {number} index */
    select(index) {
      if (index < 0 || this.rules.holes[index]) return;
      [this.current, this.hasSelection] = [index, true];
      if (all(this.controls, ".message")[0].textContent === this.controls.dataset.choose) this.say("");
      this.highlight();
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
      const [symbol, isShifted] = symbolOf(event);
      const [digit, step] = [symbol ? SYMBOLS.slice(0, this.size).indexOf(symbol) + 1 : 0, ARROWS.get(event.key)];
      if (event.ctrlKey || event.metaKey || event.altKey) {
        if (symbol !== "Z" || event.altKey || event.shiftKey) return;
        this.game.undo();
      } else if (step) {
        this.cells[this.hasSelection ? this.rules.next(this.current, step) : this.current].focus();
        this.followSelection();
      } else if (digit) this.enter(digit, this.usesPencil !== isShifted);
      else if (symbol === "0" || ["Backspace", "Delete"].includes(event.key)) this.isEditable() && this.game.erase(this.current);
      // On a button, Space presses that.
      else if (event.key === " " && this.cells.includes(/** @type {HTMLElement} */ (event.target))) this.togglePencil();
      else return;
      event.preventDefault();
    }

    highlight() {
      const [{ values }, selected] = [this.game.progress, this.hasSelection ? this.current : -1];
      this.cells.forEach((cell, index) => {
        if (this.rules.holes[index]) return;
        cell.tabIndex = index === this.current ? 0 : -1;
        cell.setAttribute("aria-selected", `${index === selected}`);
        cell.classList.toggle("peer", this.rules.peers[index].includes(selected));
        cell.classList.toggle("twin", values[index] !== 0 && values[index] === values[selected]);
      });
    }

    /** @param {number} index @param {boolean} hasWrongSum Whether its cage has. */
    drawCell(index, hasWrongSum) {
      const [cell, { givens, progress }, words] = [this.cells[index], this.game, this.controls.dataset];
      const [value, rivals] = [progress.values[index], this.game.rivals(index)];
      const clashes = rivals.length > 0 || this.rules.breaksParity(index, value);
      cell.textContent = SYMBOLS[value - 1] ?? "";
      cell.classList.toggle("clash", clashes);
      // A clash among the givens is the puzzle's own, and is printed with it.
      cell.classList.toggle("conflict", clashes && !(givens[index] && rivals.some((rival) => givens[rival])));
      cell.classList.toggle("wrong-sum", hasWrongSum);
      cell.classList.remove("wrong");
      const remarks = [clashes && words.conflict, hasWrongSum && words.wrongSum, this.descriptions[index]].filter(Boolean);
      const hasMarks = !value && progress.marks[index];
      const content = hasMarks ? `${words.pencil} ${this.drawMarks(cell, progress.marks[index])}` : cell.textContent;
      if (hasMarks || remarks.length) cell.setAttribute("aria-label", [content, ...remarks].filter(Boolean).join(", "));
      else cell.removeAttribute("aria-label");
    }

    /** @param {HTMLElement} cell @param {number} bits @returns {string} The marks, with spaces between them. */
    drawMarks(cell, bits) {
      const marks = [...SYMBOLS.slice(0, this.size)].map((symbol, bit) => ((bits >> bit) & 1 ? symbol : ""));
      const pad = element("span", { className: "marks" });
      pad.append(...marks.filter((symbol) => symbol || this.size <= 9).map((symbol) => element("span", { textContent: symbol })));
      cell.append(pad);
      return marks.filter(Boolean).join(" ");
    }

    draw() {
      const inWrongSum = new Set(this.rules.wrongSums(this.game.progress.values).flat());
      this.cells.forEach((_, index) => this.drawCell(index, inWrongSum.has(index)));
      this.highlight();
      this.article.classList.toggle("done", this.game.isSolved());
      this.say(this.game.isSolved() ? "solved" : this.game.isSaved ? "" : "unsaved");
    }
  }

  // A puzzle wakes when it comes near the screen, so that a long page costs no more than a short one.
  /** @type {(article: Element) => void} */
  const wake = (article) => {
    observer.unobserve(article);
    if (!article.querySelector(".gridpress-controls")) new Board(/** @type {HTMLElement} */ (article));
  };
  const observer = new IntersectionObserver((sightings) => sightings.forEach((own) => own.isIntersecting && wake(own.target)), { rootMargin: "1200px" });
  const start = () => all(document, ".gridpress-play article").forEach((article, index) => (index < 8 ? wake(article) : observer.observe(article)));
  start();
  document.addEventListener("DOMContentLoaded", start);
})();
