// Small line charts against the bound k, which doubles, so that its axis is logarithmic.
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// A round number that is at least `value` and has a round half.
function roundedUp(value) {
  if (value <= 0) return 2;
  const unit = 10 ** Math.floor(Math.log10(value));
  return [2, 4, 6, 8, 10].map((factor) => factor * unit).find((top) => top >= value);
}

function plot(title, points, series) {
  const [width, height, left, right, top, bottom] = [440, 170, 48, 24, 10, 28];
  const rounded = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 }).format;
  const compact = (number) => (Number.isInteger(number) && number < 10000 ? String(number) : rounded(number));
  const scaled = (point) => Math.log2(point.bound + 1);
  const [least, span] = [scaled(points[0]), scaled(points.at(-1)) - scaled(points[0])];
  const ceiling = roundedUp(Math.max(...series.flatMap(([, valueOf]) => points.map(valueOf))));
  const x = (point) => left + (width - left - right) * (span > 0 ? (scaled(point) - least) / span : 0.5);
  const y = (value) => height - bottom - ((height - top - bottom) * value) / ceiling;

  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title} against k` });
  for (const value of [0, ceiling / 2, ceiling]) {
    svg.append(shape("line", { x1: left, x2: width - right, y1: y(value), y2: y(value) }));
    svg.append(shape("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, compact(value)));
  }
  svg.append(shape("text", { x: 8, y: height - 8 }, "k"));
  let labelledAt = -Infinity;
  for (const point of points) {
    if (x(point) - labelledAt < 44) continue;
    labelledAt = x(point);
    svg.append(shape("text", { x: labelledAt, y: height - 8, "text-anchor": "middle" }, compact(point.bound)));
  }
  const caption = make("figcaption", "", title);
  series.forEach(([name, valueOf], index) => {
    const group = shape("g", { class: `series-${index}` });
    group.append(shape("polyline", { points: points.map((point) => `${x(point)},${y(valueOf(point))}`).join(" ") }));
    for (const point of points) {
      const dot = group.appendChild(shape("circle", { cx: x(point), cy: y(valueOf(point)), r: 3.5 }));
      dot.append(shape("title", {}, `k = ${grouped(point.bound)}: ${grouped(valueOf(point))} ${name}`));
    }
    svg.append(group);
    caption.append(make("span", `series-${index}`, `● ${name}`));
  });
  return make("figure", "", caption, svg);
}

function showGrowth() {
  const points = data.growth;
  if (points.length === 0) {
    return one("#growth").append(make("p", "remark", "Measuring this would take too long for this program."));
  }
  const sizes = [["terms", (point) => point.terms], ["clauses", (point) => point.clauses]];
  one("#growth").append(
    plot("Formula size", points, sizes),
    plot("Solver time", points, [["milliseconds", (point) => point.seconds * 1000]]),
  );
  if (points.every((point) => point.seconds === 0)) {
    one("#growth").append(make("p", "remark", "Every question was answered without a solver."));
  }
}
