function verdictCell({ verdict, qualifier, author }, engine) {
  const credit = author.replace(engine.name, "").replace(/^, /, "");
  const cell = make("td", "", badge(verdict), " ", qualifier, " ", credit && make("small", "", credit));
  cell.dataset.engine = engine.name;
  return cell;
}

function showVerdicts(onCheck) {
  const mostRows = 500;
  const headings = data.engines.map(({ name, verdict, time }) => make("th", "", name, " ", make("small", "", `${verdict} in ${time}`)));
  const rows = data.checks.slice(0, mostRows).map((check) => {
    const cells = check.cells.map((cell, index) => verdictCell(cell, data.engines[index]));
    const title = make("td", "", make("button", "", check.title), check.difference && make("small", "differ", ` ${check.difference}`));
    const row = make("tr", "", make("td", "place", check.label), title, ...cells);
    row.onclick = () => onCheck(check);
    return row;
  });
  const head = make("thead", "", make("tr", "", make("th", "", "place"), make("th", "", "check"), ...headings));
  one("#verdicts table").append(head, make("tbody", "", ...rows));
  one("#verdicts").hidden = rows.length === 0;
  if (data.checkCount > rows.length) {
    one("#verdicts .remark").textContent = `These are the ${rows.length} most urgent of ${grouped(data.checkCount)} checks.`;
  }
  const used = new Set(data.checks.flatMap((check) => check.cells.map((cell) => cell.verdict)));
  for (const verdict of used) one("#legend").append(make("dt", "", badge(verdict)), make("dd", "", data.meanings[verdict]));
}

function showNotes() {
  const add = (heading, items) => {
    const list = make("ul", "", ...items.map((item) => make("li", "", item)));
    if (items.length > 0) one("#notes").append(make("section", "", make("h2", "", heading), list));
  };
  add("Assumptions", data.assumptions);
  add("Warnings", data.warnings);
  for (const { name, statistics } of data.engines) {
    add(`Work done by ${name}`, statistics.filter(([, count]) => count > 0).map(([label, count]) => `${label}: ${grouped(count)}`));
  }
}

one("main").hidden = false;
one("#tally").textContent = data.tally;
one("#theme").onclick = () => {
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
};
one("#show-sets").parentElement.hidden = data.invariants.length === 0;
one("#show-sets").onchange = (event) => one("#listing").classList.toggle("without-sets", !event.target.checked);

const listing = new Listing(chooseCheck);
showVerdicts(chooseCheck);
showGrowth();
showNotes();
const stepper = new Stepper(listing, new Flow());

function chooseCheck(check) {
  if (check.facts) stepper.choose(check);
  else listing.point(check);
}
