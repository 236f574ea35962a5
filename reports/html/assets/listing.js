// The program with its checks and interval sets. Only a window of rows is in the document at a time.
class Listing {
  static windowSize = 400;

  constructor(onCheck) {
    this.box = one("#listing");
    this.onCheck = onCheck;
    this.checks = Listing.byRow(data.checks);
    this.invariants = Listing.byRow(data.invariants);
    this.current = undefined;
    this.box.style.setProperty("--label", `${data.rows.findLast((row) => Array.isArray(row) && row[0])?.[0].length ?? 1}ch`);
    this.showFrom(0);
  }

  static byRow(items) {
    const rows = new Map();
    for (const item of items) {
      if (!rows.has(item.row)) rows.set(item.row, []);
      rows.get(item.row).push(item);
    }
    return rows;
  }

  showFrom(first) {
    this.first = Math.max(0, Math.min(first, data.rows.length - Listing.windowSize));
    const end = Math.min(this.first + Listing.windowSize, data.rows.length);
    this.elements = [];
    for (let row = this.first; row < end; ++row) this.elements.push(this.render(row));
    this.box.replaceChildren(...this.elements);
    if (this.first > 0) this.box.prepend(this.more(this.first, "earlier", this.first - 1));
    if (end < data.rows.length) this.box.append(this.more(data.rows.length - end, "later", end));
  }

  more(count, which, row) {
    const button = make("button", "more", `${grouped(count)} ${which} lines`);
    button.onclick = () => {
      this.showFrom(row - Listing.windowSize / 2);
      reveal(this.elements[row - this.first]);
    };
    return button;
  }

  render(row) {
    if (typeof data.rows[row] === "string") return make("div", "heading", data.rows[row]);
    const [label, text] = data.rows[row];
    const checks = this.checks.get(row) ?? [];
    const code = make("div", "code", ...this.marked(row, text, checks));
    // Every check is underlined, and those that need a look are named too.
    const tagged = checks.filter((check) => check.verdict !== "safe");
    for (const check of tagged.slice(0, 3)) code.append(this.linked(make("span", `tag ${check.verdict}`, check.title), check));
    return make("div", this.current?.row === row ? "row current" : "row", make("div", "label", label), code, this.sets(row));
  }

  // One line of them, for the place that matters most in the row. A click shows all.
  sets(row) {
    const all = this.invariants.get(row) ?? [];
    const here = all.find((invariant) => this.current?.row === row && invariant.column === this.current.column);
    const foremost = here ?? all.find((invariant) => invariant.isLoopHead) ?? all[0];
    const hasPlaces = data.countsOffsets || all.length > 1;
    const line = ({ label, sets }) => make("div", "", hasPlaces ? make("b", "", `${label} `) : "", sets);
    const box = make("div", "sets", foremost && line(foremost));
    box.onclick = () => box.replaceChildren(...(box.classList.toggle("open") ? all : [foremost]).map(line));
    return box;
  }

  marked(row, text, checks) {
    const characters = Array.from(text);
    const spans = new Map();
    const spanAt = (column) => {
      const word = characters.slice(column).join("").match(/^[\w.]*\w/);
      const token = word && !data.countsOffsets ? word[0] : characters[column] ?? " ";
      if (!spans.has(column)) spans.set(column, make("span", "", token));
      return spans.get(column);
    };
    // Checks come most urgent first, and the first at a column gives it its colour.
    for (const check of checks) {
      if (spans.has(check.column)) continue;
      this.linked(spanAt(check.column), check).className = `mark ${check.verdict}`;
    }
    if (this.current?.row === row && data.countsOffsets) spanAt(this.current.column).classList.add("here");
    const parts = [];
    let start = 0;
    for (const column of [...spans.keys()].sort((a, b) => a - b)) {
      parts.push(characters.slice(start, column).join(""), spans.get(column));
      start = column + Array.from(spans.get(column).textContent).length;
    }
    return [...parts, characters.slice(start).join("")];
  }

  linked(element, check) {
    element.title = `${check.title}: ${check.verdict}`;
    element.onclick = () => this.onCheck(check);
    return element;
  }

  refresh(row) {
    const old = this.elements[row - this.first];
    old?.replaceWith((this.elements[row - this.first] = this.render(row)));
  }

  point(spot) {
    const previous = this.current;
    this.current = spot;
    if (previous) this.refresh(previous.row);
    if (spot.row === undefined) return;
    if (!this.elements[spot.row - this.first]) this.showFrom(spot.row - Listing.windowSize / 2);
    this.refresh(spot.row);
    const element = this.elements[spot.row - this.first];
    reveal(element.querySelector(".here") ?? element.querySelector(".code"));
  }
}
