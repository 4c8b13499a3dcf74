// The lists at the side.

const entry = (href, title, note, ...chips) =>
  html("a.entry", { href }, html("span", {}, title, chips), html("small", { title: note }, note));

function testEntry(test) {
  const [outcome, worst] = [outcomes[test.number], worstOf(test)];
  const chips = [outcome && outcome !== "passed" && chip(outcome), worst && chip(worst)];
  return entry(`#test=${test.number}`, test.intention || test.name, test.name, chips);
}

function screenEntry(screen) {
  const note = screen.tests.length
    ? `${screen.caption} · ${plural(screen.tests.length, "test")}`
    : routeWords(screen.route) || "No way there was found in the source";
  const swatch = html(`i.swatch.${screen.tests.length ? "reached" : ""}`);
  return entry(`#screen=${screen.number}`, [swatch, screen.label], note);
}

const transitionEntry = (it) =>
  entry(`#transition=${it.number}`, `${screens[it.source].label} → ${screens[it.target].label}`, routeWords(it.route));

const findingEntry = (it) =>
  entry(`#test=${it.tests[0]}`, it.message, `${it.rule} · ${plural(it.tests.length, "test")}`, chip(it.severity));

const screenText = (it) => `${it.name} ${it.label} ${it.caption}`;

function testText(test) {
  const steps = test.scenes.flatMap((scene) => scene.beats.map(([step]) => page.steps[step].intention));
  return [test.file, testTitle(test), test.intention, ...steps].join(" ");
}

const screenRow = (it) => ({ group: KINDS[it.kind], text: screenText(it), draw: () => screenEntry(it) });

// Each tab's rows: a heading to go under, the text that search looks in, and how to draw it.
const TABS = {
  Tests: tests.map((it) => ({ group: it.file, text: testText(it), draw: () => testEntry(it) })),
  Gaps: [
    ...missedScreens().map(screenRow),
    ...transitions
      .filter((it) => isCounted(it) && !it.tests.length)
      .map((it) => ({
        group: "Transitions",
        text: `${screenText(screens[it.source])} ${screenText(screens[it.target])}`,
        draw: () => transitionEntry(it),
      })),
  ],
  Screens: Object.keys(KINDS).flatMap((kind) => screens.filter((it) => it.kind === kind).map(screenRow)),
  Findings: findings.map((it) => ({
    group: it.places[0][1].replace(/:\d+$/, ""),
    text: `${it.rule} ${it.message}`,
    draw: () => findingEntry(it),
  })),
};

function drawList(tab, holds, choose) {
  const kept = (name) => TABS[name].filter((row) => holds(row.text));
  const hadFocus = byId("tabs").contains(document.activeElement);
  const buttons = Object.keys(TABS).map((name) =>
    html(
      "button",
      { type: "button", "aria-pressed": name === tab, click: () => choose(name) },
      name,
      html("small", {}, String(kept(name).length)),
    ),
  );
  replace(byId("tabs"), buttons);
  if (hadFocus) buttons[Object.keys(TABS).indexOf(tab)].focus();
  const rows = kept(tab).map((row, at, all) => [
    row.group !== all[at - 1]?.group && html("h2", { title: row.group }, row.group.split("/").at(-1)),
    row.draw(),
  ]);
  replace(byId("list"), rows.length ? rows : html("p.faint", {}, "Nothing here."));
}

function markCurrent() {
  for (const link of byId("list").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.hash === location.hash);
  }
  byId("list").querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
}
