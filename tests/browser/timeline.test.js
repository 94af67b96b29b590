// The timeline that `thaw trace --html` writes.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  assertAccessible,
  assertFitsWindow,
  MARKUP,
  pageTest,
  repository,
  scratch,
  thaw,
  writeScratch,
} from "./harness.js";

function mark(task, seconds, text) {
  return `${task} [000] ..... ${seconds.toFixed(6)}: tracing_mark_write: ${text}\n`;
}

function span(task, start, end, name) {
  return mark(task, start, `B|7|${name}`) + mark(task, end, "E|7");
}

function writePage(name, text, ...flags) {
  thaw("trace", writeScratch(`${name}.txt`, text), "--html", `${name}.html`, ...flags);
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

const shop = path.join(scratch, "shop");
const recording = path.join(shop, "freeze/trace.pftrace");
const project = ["--root", shop, "--mapping", path.join(shop, "freeze/mapping.txt")];
fs.cpSync(path.join(repository, "samples/shop"), shop, { recursive: true });
thaw(
  "mark",
  "--from-anr",
  path.join(shop, "freeze/report.txt"),
  ...project,
  "--limit",
  "0",
  "--apply",
);
thaw("trace", recording, ...project, "--html", "shop.html");
thaw("trace", recording, "--thread", "pool", "--min-ms", "16.7", "--html", "filtered.html");
thaw("trace", recording, "--process", "com.example.bank", "--html", "unmatched.html");
thaw("trace", recording, "--fold-numbers", "--html", "folded.html");

// Ten seconds, so that a tenth of the width is a second.
writePage(
  "small",
  span("app-7", 100, 101, "AGENTTMP_load") +
    span("app-7", 101.5, 101.55, "parse") +
    times(40, (i) => span("app-7", 102 + i / 1000, 102.0005 + i / 1000, "tick")) +
    span("app-7", 102.5, 103, "Choreographer#doFrame") +
    mark("app-7", 104, "B|7|stuck") +
    mark("app-7", 104, "B|7|inner") +
    mark("worker-8", 105, "I|7|cache miss") +
    mark("worker-8", 106, "S|7|fetch|1") +
    mark("worker-8", 108, "F|7|fetch|1") +
    mark("other-9", 109, "C|9|queue|42") +
    mark("other-9", 110, "goodbye"),
);
writePage("markup", span(`<b>x</b>-7`, 1, 9, MARKUP) + mark("a-8", 9, `C|7|${MARKUP}|1`));
writePage(
  "counter",
  [1, 0, 1].map((value, i) => mark(`t-${7 + (i % 2)}`, i, `C|7|busy|${value}`)).join(""),
);
writePage("empty", "bash-1 [000] .... 1.0: schedule <-worker_thread\n");
writePage(
  "tall",
  times(200, (i) => span(`t${i}-${100 + i}`, i, i + 0.9, `job${i}`)),
);
writePage(
  "dense",
  times(250000, (i) => mark("app-7", i / 10000, `I|7|${denseName(i)}`)),
);
writePage(
  "crowd",
  times(7, (i) => mark("app-7", 1, `I|7|twin${i}`)) +
    times(70, (i) => mark("app-7", 2 + i / 100, `S|7|job${i}|1`)) +
    times(70, (i) => mark("app-7", 9, `F|7|job${i}|1`)) +
    mark("app-7", 11, "C|7|end|1"),
);
writePage(
  "exit",
  mark("app-7", 0, "B|7|doomed") +
    "app-7 [000] ..... 2.0: sched_switch: prev_comm=app prev_pid=7 prev_prio=120 prev_state=Z " +
    "==> next_comm=idle next_pid=0 next_prio=120\n" +
    mark("other-9", 10, "goodbye"),
);
writePage(
  "many",
  times(510, (i) => span("app-7", i * 10, i * 10 + 6, `slow${i}`)) +
    span("app-7", 6000, 6000.001, "AGENTTMP_quick"),
);

function denseName(index) {
  if (index % 5000 === 1) return "AGENTTMP_rare";
  return index % 10 === 0 ? "VSYNC" : "tick";
}

/** The point of the window at a share of the lanes' width, in one of a thread's rows. */
async function pointAt(page, thread, share, row = 0) {
  const canvas = await page.locator(".marks").boundingBox();
  const lane = await page.locator(".lane", { hasText: thread }).boundingBox();
  return [canvas.x + canvas.width * share, lane.y + 16 + 21 * row];
}

async function tooltipAt(page, ...where) {
  await page.mouse.move(...(await pointAt(page, ...where)));
  return page.locator(".tooltip").innerText();
}

async function colorAt(page, ...where) {
  await nextFrame(page);
  return page.locator(".marks").evaluate(
    (canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      return canvas
        .getContext("2d")
        .getImageData(x - left, y - top + 7, 1, 1)
        .data.join();
    },
    await pointAt(page, ...where),
  );
}

function nextFrame(page) {
  return page.evaluate("new Promise(requestAnimationFrame)");
}

async function lengthInView(page) {
  await nextFrame(page);
  return (await page.locator(".in-view").innerText()).replace(" in view", "");
}

const markerCount = (page) => page.locator(".count").innerText();
const selectedName = (page) => page.locator(".details strong").innerText();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

pageTest("opens with the freeze, and zooms to it", "shop.html", async (page) => {
  assert.match(await page.locator(".freeze").innerText(), /lock that pool-1-thread-1 \(8441\)/);
  await press(page, "Zoom to it");
  assert.equal(await selectedName(page), "AGENTTMP_MainActivity_checkout");
  assert.match(await page.locator(".details").innerText(), /Sleeping\s+7.1 s/);
  assert.equal(await lengthInView(page), "7.95 s");
});

pageTest("has a lane for each thread, with its id", "small.html", async (page) => {
  const names = await page.locator(".thread").allTextContents();
  assert.deepEqual(names, ["appmain7", "worker8", "othermain9"]);
  await page.locator(".process").first().click();
  assert.deepEqual(await page.locator(".thread").allTextContents(), ["othermain9"]);
});

pageTest("tooltips tell of every kind of marker", "small.html", async (page) => {
  assert.match(await tooltipAt(page, "app", 0.05), /AGENTTMP_load.*Duration\s+1 s.*thaw's.*High/s);
  assert.match(await tooltipAt(page, "app", 0.7, 1), /inner.*Critical: never ended/s);
  assert.match(await tooltipAt(page, "worker", 0.5, 1), /cache miss\s+Flag on worker \(8\)/);
  assert.match(await tooltipAt(page, "worker", 0.7, 2), /fetch.*Duration\s+2 s/s);
  assert.match(await tooltipAt(page, "other", 0.998, 1), /goodbye\s+Message/);
  assert.match(await tooltipAt(page, "other", 0.95, 2), /queue.*Value\s+42/s);
});

pageTest("a counter that two threads set is one chart", "counter.html", async (page) => {
  assert.match(await tooltipAt(page, "main", 0.75, 1), /Counter on t \(8\).*Value\s+0/s);
});

pageTest("categories and merged marks differ in colour", "small.html", async (page) => {
  const colors = [];
  for (const share of [0.05, 0.7, 0.275]) colors.push(await colorAt(page, "app", share));
  colors.push(await colorAt(page, "app", 0.202, -0.3), await colorAt(page, "app", 0.35));
  assert.equal(new Set(colors).size, 5);
  await press(page, "Switch between light and dark");
  assert.notEqual(await colorAt(page, "app", 0.05), colors[0]);
});

pageTest("close markers merge with their count, until a click", "small.html", async (page) => {
  assert.match(await tooltipAt(page, "app", 0.202), /^40 markers/);
  await page.mouse.click(...(await pointAt(page, "app", 0.202)));
  assert.equal(await lengthInView(page), "44.2 ms");
  assert.match(await tooltipAt(page, "app", 0.06), /^tick/);
});

pageTest("filters by importance, category and name", "small.html", async (page) => {
  assert.equal(await markerCount(page), "49 markers");
  await press(page, "Critical");
  assert.equal(await markerCount(page), "2 markers");
  await press(page, "High");
  assert.equal(await markerCount(page), "5 markers");
  await press(page, "App");
  assert.equal(await markerCount(page), "2 markers");
  await page.getByRole("searchbox").fill("no such name");
  await press(page, "Clear the filters");
  await page.getByRole("searchbox").fill("PARSE");
  await page.keyboard.press("Enter");
  assert.equal(await selectedName(page), "parse");
});

pageTest("the wheel zooms about the pointer, and a drag pans", "small.html", async (page) => {
  const [x, y] = await pointAt(page, "app", 0.275);
  await page.mouse.move(x, y);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.getByText("7.26 s in view").waitFor();
  await page.keyboard.up("Control");
  assert.match(await tooltipAt(page, "app", 0.276), /^Choreographer/);
  await page.mouse.down();
  await page.mouse.move(x - 300, y);
  await page.mouse.up();
  assert.match(await tooltipAt(page, "app", 0.275), /^stuck/);
});

pageTest("a drag along the axis measures, then zooms", "small.html", async (page) => {
  const { x, y, width } = await page.locator(".ruler").boundingBox();
  await page.mouse.move(x + width * 0.2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.5, y + 10);
  assert.equal(await page.locator(".measure").innerText(), "3 s");
  await page.mouse.up();
  assert.equal(await lengthInView(page), "3 s");
});

pageTest("the keyboard selects and zooms", "small.html", async (page) => {
  await page.locator(".lanes").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await selectedName(page), "parse");
  assert.equal(await lengthInView(page), "56 ms");
  await page.keyboard.press("ArrowDown");
  assert.equal(await selectedName(page), "inner");
  for (const key of ["0", "w"]) await page.keyboard.press(key);
  assert.equal(await lengthInView(page), "6.25 s");
});

pageTest("the address keeps the view", "small.html#from=0&to=2000000&hide=app", async (page) => {
  assert.equal(await lengthInView(page), "2 s");
  assert.equal(await markerCount(page), "2 markers");
  await press(page, "Critical");
  await page.waitForURL(/importance=critical/);
});

pageTest("a broken address is ignored", "small.html#from=x&to=9&importance=y", async (page) => {
  assert.equal(await lengthInView(page), "10 s");
  assert.equal(await markerCount(page), "49 markers");
});

pageTest("lanes far down are drawn when scrolled to", "tall.html", async (page) => {
  await page.locator(".lane").last().scrollIntoViewIfNeeded();
  assert.match(await tooltipAt(page, "t199", 0.998), /^job199/);
  assert.notEqual(await colorAt(page, "t199", 0.998), "0,0,0,0");
});

pageTest("past its bound the page says so, and keeps the count", "dense.html", async (page) => {
  assert.equal(await markerCount(page), "250,000 markers");
  assert.match(await page.locator(".notes").innerText(), /were merged/);
});

pageTest("merging spares thaw's markers, and filters still count", "dense.html", async (page) => {
  await page.getByRole("searchbox").fill("AGENTTMP_rare");
  assert.equal(await markerCount(page), "50 markers");
  await page.getByRole("searchbox").fill("VSYNC");
  assert.match(await markerCount(page), /^25,000 markers, [\d,]+ drawn$/);
  await page.getByRole("searchbox").fill("");
  await press(page, "Platform");
  assert.match(await markerCount(page), /^225,000 markers/);
  await press(page, "High");
  assert.equal(await markerCount(page), "50 markers");
});

pageTest("a reload keeps the selection, the scroll and the folds", "tall.html", async (page) => {
  const scrollTop = () => page.locator(".lanes").evaluate((lanes) => lanes.scrollTop);
  await press(page, "Name");
  await press(page, "job110");
  const [scrolled, length] = [await scrollTop(), await lengthInView(page)];
  await page.reload();
  assert.equal(await selectedName(page), "job110");
  assert.ok(scrolled > 1000);
  assert.deepEqual([await scrollTop(), await lengthInView(page)], [scrolled, length]);
  assert.equal(await page.locator("[aria-sort]").innerText(), "Name");
  await page.locator(".process").click();
  await page.reload();
  assert.equal(await page.locator(".process").getAttribute("aria-expanded"), "false");
});

pageTest("a click zooms into a merged bar as wide as the view", "dense.html", async (page) => {
  await page.getByRole("searchbox").fill("main");
  const where = await pointAt(page, "app", 0.51, 1);
  await page.mouse.click(...where);
  assert.equal(await lengthInView(page), "6.25 s");
});

pageTest("markers with one timestamp come apart", "crowd.html", async (page) => {
  for (const row of [1, 2, 3])
    assert.match(await tooltipAt(page, "app", 0.002, row), RegExp(`^twin${row - 1}`));
  assert.match(await tooltipAt(page, "app", 0.002, 5), /^3 markers.*Click to list them/s);
  await page.mouse.click(...(await pointAt(page, "app", 0.002, 5)));
  await press(page, "twin6");
  assert.equal(await selectedName(page), "twin6");
});

pageTest("no async span is painted over another", "crowd.html#find=job", async (page) => {
  assert.match(await tooltipAt(page, "app", 0.5, 9), /^job8\n/);
  assert.match(await tooltipAt(page, "app", 0.5, 10), /^job9\n/);
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, lanes.scrollHeight));
  await nextFrame(page);
  await page.mouse.click(...(await pointAt(page, "app", 0.5, 65)));
  assert.deepEqual(
    await page.locator(".neighbours button").allTextContents(),
    [64, 65, 66, 67, 68, 69].map((i) => `job${i}`),
  );
});

pageTest("every freeze is listed or counted", "many.html", async (page) => {
  await page.getByText("508 more freezes").click();
  assert.equal(await page.locator(".freeze").count(), 500);
  assert.match(await page.locator(".freezes > p").innerText(), /10 freezes/);
});

pageTest("the table sorts, and always has thaw's markers", "many.html", async (page) => {
  const names = () => page.locator("tbody th").allTextContents();
  assert.deepEqual((await names()).slice(24), ["slow24", "AGENTTMP_quick"]);
  await press(page, "Self time");
  assert.equal((await names())[0], "AGENTTMP_quick");
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await names()).length, 225);
});

pageTest("a filtered page says so", "filtered.html", async (page) => {
  assert.match(await page.locator(".filtered").innerText(), /--thread pool --min-ms 16.7/);
});

pageTest("a filter that matches nothing takes the blame", "unmatched.html", async (page) => {
  assert.match(await page.locator("main").innerText(), /written with --process com.example.bank/);
  assert.doesNotMatch(await page.locator("main").innerText(), /-a PACKAGE/);
});

pageTest("folded numbers keep the lock's holder", "folded.html", async (page) => {
  assert.match(await page.locator(".freeze").innerText(), /lock that pool-1-thread-1 \(8441\)/);
});

pageTest("a span stops where its process exited", "exit.html", async (page) => {
  assert.match(await tooltipAt(page, "app", 0.1, 0.5), /doomed.*Duration\s+2 s.*exited/s);
  await page.mouse.move(...(await pointAt(page, "app", 0.5, 0.5)));
  assert.ok(await page.locator(".tooltip").isHidden());
  assert.deepEqual((await page.locator("tbody td").allTextContents()).slice(1, 4), [
    "2 s",
    "2 s",
    "2 s",
  ]);
  assert.match(await page.locator(".stall").innerText(), /2.00 s in doomed, until it exited/);
});

pageTest(
  "the banner has files and lines, which a narrow window keeps",
  "shop.html",
  async (page) => {
    const lines = page.locator(".banner-place");
    assert.match(await lines.first().textContent(), /Store.save.*data\/Store.kt:26unconfirmed$/);
    assert.match(await lines.last().textContent(), /AGENTTMP_Mapper_write.*Mapper.kt:9$/);
    const banner = await page.locator(".freeze").boundingBox();
    const file = await lines.first().getByText("Store.kt:26").boundingBox();
    assert.ok(file.width > 50 && file.x + file.width < banner.x + banner.width);
  },
  { viewport: { width: 390, height: 800 } },
);

pageTest("the search finds main threads, and a process's threads", "shop.html", async (page) => {
  const found = async (text) => {
    await page.getByRole("searchbox").fill(text);
    return page.locator(".thread .id").allTextContents();
  };
  assert.deepEqual(await found("system_server"), ["1702"]);
  assert.deepEqual(await found("com.example.shop"), ["8413", "8441", "8436", "1702"]);
  assert.ok((await found("main")).includes("612"));
});

pageTest(
  "an arrow key starts in the lanes that are in sight",
  "tall.html#scroll=3000",
  async (page) => {
    await page.locator(".lanes").focus();
    await page.keyboard.press("ArrowRight");
    assert.match(await selectedName(page), /^job9\d$/);
  },
);

pageTest("Escape leaves the search for the lanes", "small.html", async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.type("parse");
  for (const key of ["Escape", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await selectedName(page), "parse");
  assert.equal(await page.getByRole("searchbox").inputValue(), "parse");
});

pageTest("a trace's text stays text", "markup.html", async (page) => {
  assert.ok((await tooltipAt(page, "<b>x</b>", 0.5)).includes(MARKUP));
  assert.ok((await page.locator(".freeze").innerText()).includes(MARKUP));
  assert.equal(await page.locator("img, b").count(), 0);
});

pageTest("a trace without markers says what to record", "empty.html", async (page) => {
  assert.match(await page.locator("main").innerText(), /-a PACKAGE/);
});

for (const colorScheme of ["light", "dark"]) {
  pageTest(`is accessible in ${colorScheme}`, "shop.html", assertAccessible, { colorScheme });
}

pageTest("fits a phone", "shop.html", assertFitsWindow, { viewport: { width: 390, height: 800 } });
