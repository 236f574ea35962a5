// One finding at a time: its facts, and its run step by step.
class Stepper {
  static mostVariables = 200;

  constructor(listing, flow) {
    this.listing = listing;
    this.flow = flow;
    this.findings = data.checks.filter((check) => check.facts);
    this.traces = new Map();
    if (this.findings.length === 0) return;
    one("#finding").hidden = false;
    for (const check of this.findings) one("#choice").add(new Option(`${check.verdict}: ${check.title} at ${check.label}`));
    one("#choice").onchange = (event) => this.choose(this.findings[event.target.selectedIndex]);
    one("#slider").oninput = (event) => this.go(Number(event.target.value));
    for (const button of document.querySelectorAll("#controls button")) button.onclick = () => this.press(button.dataset.key, 1);
    document.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      if (this.press(event.key, event.shiftKey ? 100 : 1)) event.preventDefault();
    });
    this.choose(this.findings[0]);
  }

  // Gives false for a key that means nothing here.
  press(key, stride) {
    const moves = { ArrowLeft: this.moment - stride, ArrowRight: this.moment + stride, Home: 0, End: Infinity };
    const turns = { n: 1, p: -1 };
    if (key in moves) this.go(moves[key]);
    if (key in turns) this.choose(this.findings.at((this.findings.indexOf(this.check) + turns[key]) % this.findings.length));
    return key in moves || key in turns;
  }

  choose(check) {
    this.check = check;
    one("#choice").selectedIndex = this.findings.indexOf(check);
    one("#facts").replaceChildren(...check.facts.flatMap(([label, text]) => [make("dt", "", label), make("dd", "", text)]));
    if (!this.traces.has(check)) this.traces.set(check, new Trace(check.trace?.text ?? ""));
    this.trace = this.traces.get(check);
    one("#finding .remark").textContent = this.remark();
    one("#stepper").hidden = this.trace.length === 0;
    one("#slider").max = this.trace.length - 1;
    this.flow.showPath(this.trace);
    this.listing.point(check);
    this.go(Infinity);
  }

  remark() {
    if (!this.check.trace) return "Only the first findings have their runs on this page. The command below replays this one.";
    if (!this.check.trace.isComplete) return "The run is too long to follow to its end, so this is only its start.";
    if (this.check.verdict !== "unsafe") return "This is the abstraction's path. No real run is known to take it.";
    return "";
  }

  go(moment) {
    if (this.trace.length === 0) return;
    this.moment = Math.max(0, Math.min(moment, this.trace.length - 1));
    const place = this.trace.place(this.moment);
    const fails = this.moment === this.trace.length - 1 && this.check.trace.isComplete;
    one("#slider").value = this.moment;
    this.showMoment(place, fails);
    this.listing.point(fails ? this.check : place);
    this.flow.point(place);
    const isReal = this.check.verdict === "unsafe";
    one("#tape").replaceChildren(...(isReal ? this.cells() : []));
    one("#variables").replaceChildren(...(isReal ? this.variables(place) : []));
    one("#calls").textContent = isReal ? this.calls(place) : "";
  }

  showMoment(place, fails) {
    const { trace, moment, check } = this;
    const isReal = check.verdict === "unsafe";
    const count = isReal
      ? `Step ${grouped(trace.steps[moment])} of ${grouped(trace.steps.at(-1))}`
      : `Place ${grouped(moment + 1)} of ${grouped(trace.length)}`;
    const gap = trace.gapBefore(moment) > 0 ? ` (${grouped(trace.gapBefore(moment))} steps before it are left out)` : "";
    const where = fails ? check.label : place.label;
    const ending = fails ? make("span", check.verdict, isReal ? check.meaning : `Perhaps: ${check.meaning}`) : "";
    one("#moment").replaceChildren(make("b", "", count), `${where ? `, at ${where}` : ""}${gap}. `, ending);
  }

  cells() {
    if (!data.state.tape) return [];
    const { cursor, firstCell, reach } = data.state.tape;
    const head = this.trace.watched(cursor, this.moment).value;
    return Array.from({ length: 2 * reach + 1 }, (_, offset) => {
      const index = Math.max(0, head - reach) + offset;
      const { value, isNew } = this.trace.watched(firstCell + index, this.moment);
      const classes = `cell ${index === head ? "head" : ""} ${isNew ? "new" : ""}`;
      return make("div", classes, make("b", "", String(value)), make("small", "", String(index)));
    });
  }

  variables(place) {
    // Of very many globals, those that the run changes are the ones worth the space.
    const changes = ([, slot]) => this.trace.changes(slot);
    const { globals } = data.state;
    const slots = [
      ...(data.state.procedures[place.procedure]?.locals ?? []),
      ...(globals.length > Stepper.mostVariables ? globals.filter(changes) : globals),
    ];
    const shown = slots.filter(([, slot]) => slot !== data.state.tape?.cursor).slice(0, Stepper.mostVariables);
    return shown.map(([name, slot, isTyped]) => {
      const { value, isNew } = this.trace.watched(slot, this.moment);
      const text = isTyped ? data.state.texts[value] : Stepper.numberText(value);
      return make("div", isNew ? "new" : value === 0 ? "zero" : "", make("span", "", name), make("b", "", text));
    });
  }

  // As in the text report.
  static numberText(value) {
    const distance = (1n << 64n) - BigInt(value);
    if (value < 2 ** 31) return String(value);
    return distance < 2 ** 31 ? `2^64-${distance}` : `0x${value.toString(16)}`;
  }

  calls(place) {
    const nameAt = ({ procedure }) => data.state.procedures[procedure]?.name ?? "";
    const frames = this.trace.calls(this.moment).map((call) => [nameAt(call), call.label].filter(Boolean).join(" at "));
    const hidden = this.trace.depth(this.moment) - frames.length;
    const all = [hidden > 0 ? `(${grouped(hidden)} more)` : "", ...frames, nameAt(place)].filter(Boolean);
    return all.length > 0 ? `in ${all.join(" › ")}` : "";
  }
}
