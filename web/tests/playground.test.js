import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync, gzipSync } from "node:zlib";

import { inEachBrowser } from "./browsers.js";
import { address, chooseExample, drop, requests, root, site, textOf, verdictOf } from "./site.js";

/** @import { Page } from "puppeteer-core" */

/** As it was given out. It must open for ever, so it is never made anew. */
const linkOfVersion1 =
  "#v1=TY0xDsIwFEOvgjz_dmHLMVirDmnqlojmpyQBVap6IM7BxVAWYPSTn73j_mAuPioM3JXuBgF19soM08FrYXraJUMwBIdeMMZgfa1nloozXdQxw-AMQVzrWE3NBYI1xTnZALNDbSAM4jK2AwSFW6mfdnq_TtI1fYNDkDgxUR3_jC9r3c_DcXwA";

const divides = "#include <stdio.h>\nint main() { int x = 100 / getchar(); return 0; }\n";

/** @param {string} source The path of a file of assembly. */
function executableOf(source) {
  const folder = mkdtempSync(join(tmpdir(), "playground-"));
  const flags = ["-march=rv64im", "-mabi=lp64", "-nostdlib", "-Wl,--no-relax"];
  execFileSync("riscv64-unknown-elf-gcc", [...flags, join(root, source), "-o", join(folder, "a.out")]);
  const bytes = readFileSync(join(folder, "a.out"));
  rmSync(folder, { recursive: true });
  return bytes;
}

/** @param {Page} page */
async function resultPageOf(page) {
  const frame = await (await page.waitForSelector("#page:not([hidden])"))?.contentFrame();
  assert(frame);
  await frame.waitForSelector("h1 .badge");
  return frame;
}

/**
 * @param {Page} page
 * @param {string} pane
 */
const errorsMarkedIn = (page, pane) =>
  page.$$eval(`${pane} .cm-lintRange-error`, (marks) => marks.map((mark) => mark.textContent));

/** @param {Page} page */
async function sharedLink(page) {
  await page.click("#share");
  await page.waitForSelector("#link");
  return page.$eval("input#link", (field) => field.value);
}

test("the site is under 4 MB compressed", () => {
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
  assert(sizes.reduce((sum, size) => sum + size) < 4e6);
});

inEachBrowser("playground", (newPage) => {
  async function open(link = "", width = 1280, height = 720) {
    const page = await newPage(width, height);
    await page.goto(link.startsWith("http") ? link : address + link);
    await verdictOf(page);
    return page;
  }

  test("shows a sample's verdict and its page, with the current line in view", async () => {
    const page = await open();
    assert.equal(await verdictOf(page), "unsafe");
    const frame = await resultPageOf(page);
    assert.equal(await frame.$eval("h1 .badge", (badge) => badge.textContent), "unsafe");
    const isInView = await frame.$eval("#listing .row.current", (row) => {
      const { left, top, height } = row.getBoundingClientRect();
      return row.contains(document.elementFromPoint(left + 20, top + height / 2));
    });
    assert(isInView);
  });

  test("checks as one types, marks errors, and downloads nothing more", async () => {
    const page = await open();
    requests.length = 0;
    await drop(page, "mine.c", "int main() { /* 🙂 */ return zero");
    assert.equal(await verdictOf(page), "error");
    assert.match(await textOf(page, "#messages"), /^mine\.c:1:29: error: .*'zero'/);
    assert.deepEqual(await errorsMarkedIn(page, "#program"), ["zero"]);
    assert(await page.$("#page[hidden]"));

    await page.click("#program .cm-content");
    await page.keyboard.press("End");
    for (let count = 0; count < 4; ++count) await page.keyboard.press("Backspace");
    await page.keyboard.type("0; }");
    assert.equal(await verdictOf(page), "safe");
    assert.deepEqual(await errorsMarkedIn(page, "#program"), []);

    await drop(page, "divides.c", divides);
    assert.equal(await verdictOf(page), "unsafe");
    assert.deepEqual(await errorsMarkedIn(page, "#program"), ["/"]);
    assert.deepEqual(requests, []);
  });

  test("stops a long check, and checks again afterwards", async () => {
    const page = await open();
    await chooseExample(page, "All give up");
    await page.type("#seconds", "000");
    await page.waitForFunction(() => document.querySelector("#verdict")?.className === "");
    await page.click("#run");
    assert.equal(await verdictOf(page), "stopped");
    await chooseExample(page, "bf/reverse.b");
    assert.equal(await verdictOf(page), "safe");
  });

  test("takes engines, a domain and any other option", async () => {
    const page = await open();
    await chooseExample(page, "Widening's false alarm");
    assert.equal(await verdictOf(page), "possible");
    await page.click("#engines [value=bmc]");
    await page.select("#domain", "sets");
    assert.equal(await verdictOf(page), "safe");
    assert.equal(
      await textOf(page, "#command"),
      "brainscan compare --question check widening.c --engine intervals,bmc --domain sets --timeout 5 --precision 0",
    );
    await page.focus("#options");
    await page.keyboard.press("End");
    await page.keyboard.type(" --solver z3");
    assert.equal(await verdictOf(page), "error");
    assert.match(await textOf(page, "#messages"), /no solver but CaDiCaL/);
  });

  test("asks whether a program halts, and whether it does what a reference does", async () => {
    const page = await open();
    await page.select("#question", "halts");
    await drop(page, "wait.b", ",[]");
    assert.equal(await verdictOf(page), "unsafe");
    await drop(page, "same.b", ",[-]+.");
    assert.equal(await verdictOf(page), "safe");

    await page.select("#question", "equiv");
    await drop(page, "same.b", "+.", "#reference");
    assert.equal(await verdictOf(page), "safe");
    await drop(page, "other.c", "#include <stdio.h>\nint main() { putchar(2); }", "#reference");
    assert.equal(await verdictOf(page), "unsafe");
    await drop(page, "broken.b", "+]", "#reference");
    assert.equal(await verdictOf(page), "error");
    assert.deepEqual(await errorsMarkedIn(page, "#reference"), ["]"]);
    assert.deepEqual(await errorsMarkedIn(page, "#program"), []);
  });

  test("opens a dropped executable, and passes it on in a link", async () => {
    const page = await open();
    await drop(page, "a.out", executableOf("samples/riscu/division.s"));
    assert.equal(await verdictOf(page), "unsafe");
    assert.equal(await textOf(page, "#progress"), "read as RISC-V");
    const other = await open(await sharedLink(page));
    assert.equal(await verdictOf(other), "unsafe");
    assert.equal(await textOf(other, "#program .name"), "a.out");
  });

  test("opens a model as Windows saves it, and undoes that", async () => {
    const page = await open();
    const model = readFileSync(join(root, "samples/btor2/gray.btor2"), "utf8");
    await drop(page, "-my model.btor2", `\ufeff${model.replaceAll("\n", "\r\n")}`);
    assert.equal(await verdictOf(page), "safe");
    await page.click("#program .cm-content");
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await page.keyboard.up("Control");
    assert.equal(await textOf(page, "#program .name"), "three_faults.c");
    assert.equal(await verdictOf(page), "unsafe");
  });

  test("reads a program in the language that is chosen", async () => {
    const page = await open();
    await drop(page, "left.c", "<");
    assert.equal(await verdictOf(page), "error");
    await page.select("#program select", ".b");
    assert.equal(await verdictOf(page), "unsafe");
  });

  test("refuses a program that nests too deeply, and goes on", async () => {
    const page = await open();
    await drop(page, "deep.c", `int main() { return ${"(".repeat(50_000)}0${")".repeat(50_000)}; }`);
    assert.equal(await verdictOf(page), "error");
    assert.match(await textOf(page, "#messages"), /: error: .*nest/);
    await drop(page, "divides.c", divides);
    assert.equal(await verdictOf(page), "unsafe");
  });

  test("a link brings back the program and the choices, and their text stays text", async () => {
    const markup = `</script><img src=x onerror="document.title='ran'"> $& é`;
    const page = await open();
    await drop(page, "<b>x.c", `// ${markup}\n${divides}`);
    await page.click("#engines [value=bmc]");
    await page.type("#options", "--arg '<i>a b'");
    const link = await sharedLink(page);
    assert.equal(await page.evaluate(() => location.href), link);
    const other = await open(link);
    assert.equal(await verdictOf(other), "unsafe");
    assert.equal(await textOf(other, "#command"), await textOf(page, "#command"));
    assert.equal(await textOf(other, "#program .cm-line"), `// ${markup}`);
    const frame = await resultPageOf(other);
    assert((await frame.$eval("#listing", (listing) => listing.textContent))?.includes(markup));
    assert.equal(await frame.$("img[src=x]"), null);
    assert.equal(await other.$("img[src=x], b, i"), null);
  });

  test("opens a link of version 1", async () => {
    const page = await open(linkOfVersion1);
    assert.equal(await verdictOf(page), "unsafe");
    assert.equal(await textOf(page, "#program .cm-content"), "café ,[-]-");
    assert.equal(
      await textOf(page, "#command"),
      "brainscan compare --question check old.b --engine intervals,bmc --domain sets --timeout 3 -R",
    );
  });

  test("says what is wrong with a link, and keeps the program", async () => {
    const page = await open();
    const linkOf = (/** @type {string} */ json) => `#v1=${deflateRawSync(json).toString("base64url")}`;
    const file = { name: "a.b", text: "" };
    const fields = { program: file, reference: file, engines: [], domain: "", seconds: "1", options: "" };
    for (const [link, complaint] of [
      [linkOfVersion1.slice(0, -9), "damaged"],
      [linkOfVersion1.replace("v1", "v2"), "newer"],
      [linkOf(JSON.stringify({ ...fields, question: 1 })), "damaged"],
      [linkOf(JSON.stringify({ ...fields, question: "<b>" })), 'no "<b>"'],
      [linkOf(" ".repeat(17 << 20)), "more than 16 MiB"],
    ]) {
      await page.evaluate((link) => void (location.hash = link), link);
      await page.waitForFunction(
        (text) => document.querySelector("#notice")?.textContent?.includes(text),
        {},
        complaint,
      );
      assert.equal(await textOf(page, "#program .name"), "three_faults.c");
    }
  });

  test("keeps the program and the theme over a reload, and fits a phone", async () => {
    const page = await open(linkOfVersion1, 375, 667);
    await drop(page, "later.b", "+");
    await page.click("#theme");
    // Firefox reports a reload as aborted if it cuts the loading of the result's frame short.
    await verdictOf(page);
    const result = await resultPageOf(page);
    await result.waitForFunction(() => document.readyState === "complete" && document.title.includes("later.b"));
    await page.reload();
    assert.equal(await verdictOf(page), "safe");
    assert.equal(await textOf(page, "#program .name"), "later.b");
    for (const view of [page, await resultPageOf(page)]) {
      assert.equal(await view.evaluate(() => document.documentElement.dataset.theme), "dark");
    }
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});
