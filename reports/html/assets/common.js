const data = JSON.parse(document.getElementById("data").textContent);

const one = (selector) => document.querySelector(selector);

// Children that are strings become text nodes, so nothing of a user's is ever read as markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== undefined && child !== ""));
  return element;
}

const badge = (verdict) => make("span", `badge ${verdict}`, verdict);

const grouped = (number) => number.toLocaleString("en-US");

// Scrolls only the box around `element`, since the page should stay where the reader put it.
function reveal(element) {
  const box = element.closest(".scroller");
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
  }
}
