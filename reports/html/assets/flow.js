// The control-flow graph, with the chosen run's path and its current block.
class Flow {
  constructor() {
    this.box = one("#flow .scroller");
    this.box.hidden = !data.picture.svg;
    this.box.innerHTML = data.picture.svg; // Graphviz wrote this, and has escaped the labels.
    for (const title of this.box.querySelectorAll("title")) title.remove();
    const hasTraces = data.checks.some((check) => check.trace);
    const key = data.picture.svg && hasTraces ? "The path to the chosen finding is drawn thick." : "";
    const calls = this.box.querySelector("[stroke-dasharray]") ? "Dashed arrows are calls." : "";
    one("#flow .remark").textContent = [data.picture.remark, key, calls].join(" ").trim();
    const svg = this.box.querySelector("svg");
    if (!svg) return;
    // It grows with the page's font and shrinks to fit, but not so far that it cannot be read.
    const { width } = svg.viewBox.baseVal;
    svg.style.maxWidth = `${width / 13}rem`;
    svg.style.minWidth = `${width / 19}rem`;
  }

  clear(className) {
    for (const element of this.box.querySelectorAll(`.${className}`)) element.classList.remove(className);
  }

  showPath(trace) {
    this.clear("taken");
    if (this.box.hidden) return;
    const boxes = new Set();
    const arrows = new Set();
    const lastAtDepth = [];
    const span = 1 << 12;
    for (let moment = 0; moment < trace.length; ++moment) {
      const { box, startsBox } = trace.place(moment);
      const depth = trace.depth(moment);
      if (trace.gapBefore(moment) > 0) lastAtDepth.length = 0;
      // A block is entered from the one before it in the same call, or from the caller's.
      for (let level = depth - 1; startsBox && level <= depth; ++level) arrows.add(lastAtDepth[level] * span + box);
      lastAtDepth[depth] = box;
      boxes.add(box);
    }
    const ids = [...boxes].map((box) => `box-${box}`);
    for (const arrow of arrows) ids.push(`arrow-${Math.floor(arrow / span)}-${arrow % span}`);
    for (const id of ids) document.getElementById(id)?.classList.add("taken");
  }

  point(place) {
    this.clear("current");
    const element = document.getElementById(`box-${place.box}`);
    element?.classList.add("current");
    if (element) reveal(element);
  }
}
