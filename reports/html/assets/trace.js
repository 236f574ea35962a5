// A run, unpacked from the text that recorder.hpp describes. Each slot keeps the moments at which it changed, so that
// any moment of a million is one binary search away.
class Trace {
  constructor(text) {
    this.text = text;
    this.offset = 0;
    this.places = [];
    this.steps = [];
    this.histories = new Map();
    for (let step = 0; this.offset < text.length; ) {
      const moment = this.places.push(this.nextNumber()) - 1;
      this.steps.push((step += this.nextNumber()));
      for (let changes = this.nextNumber(); changes > 0; --changes) {
        const slot = this.nextNumber();
        let history = this.histories.get(slot);
        if (!history) this.histories.set(slot, (history = { moments: [], values: [] }));
        history.moments.push(moment);
        history.values.push(this.nextNumber());
      }
    }
  }

  // A Number where that is exact, and otherwise a BigInt.
  nextNumber() {
    const start = this.offset;
    while (this.text.charCodeAt(this.offset++) >= 95);
    const convert = this.offset - start > 10 ? BigInt : Number;
    let number = convert(0);
    for (let at = this.offset - 1; at >= start; --at) {
      number = number * convert(32) + convert((this.text.charCodeAt(at) - 63) % 32);
    }
    return number;
  }

  get length() {
    return this.places.length;
  }

  place(moment) {
    return data.places[this.places[moment]];
  }

  // The steps that were not recorded just before this moment. A return or a read may take a few steps by itself.
  gapBefore(moment) {
    const gap = this.steps[moment] - this.steps[moment - 1] - 1;
    return gap > 1000 ? gap : 0;
  }

  lookUp(slot, moment) {
    const { moments, values } = this.histories.get(slot) ?? { moments: [] };
    let low = 0;
    for (let high = moments.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (moments[middle] <= moment) low = middle + 1;
      else high = middle;
    }
    return { value: low === 0 ? 0 : values[low - 1], isNew: moment > 0 && moments[low - 1] === moment };
  }

  watched(slot, moment) {
    return this.lookUp(1 + data.state.callSlots + slot, moment);
  }

  changes(slot) {
    return this.histories.get(1 + data.state.callSlots + slot)?.moments.at(-1) > 0;
  }

  depth(moment) {
    return this.lookUp(0, moment).value;
  }

  // The places of the innermost calls, outermost first.
  calls(moment) {
    const { callSlots } = data.state;
    const depth = this.depth(moment);
    const calls = [];
    for (let level = Math.max(0, depth - callSlots); level < depth; ++level) {
      calls.push(data.places[this.lookUp(1 + (level % callSlots), moment).value]);
    }
    return calls;
  }
}
