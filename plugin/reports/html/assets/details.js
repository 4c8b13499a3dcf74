// The panel below the map: a test's storyboard, a screen, a transition, or the overview.

const KINDS = {
  activity: "Activities",
  fragment: "Fragments",
  composable: "Composables",
  dialog: "Dialogs",
  menu: "Menus",
  drawer: "Drawers",
};
const MOST_SUGGESTED = 5;

const heading = (title, ...notes) =>
  html("div.heading", {}, html("h2", {}, title), html("p", {}, notes));
const chip = (kind, text = kind) => html(`span.chip.${kind}`, {}, text);
const column = (title, ...content) => html("section.column", {}, html("h3", {}, title), content);
const listOr = (items, otherwise) =>
  items.length ? html("ul.plain", {}, items.map((it) => html("li", {}, it))) : html("p.faint", {}, otherwise);
const facts = (rows) =>
  html("dl", {}, rows.map(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]));

function meter({ reached, total }) {
  const bar = html("i");
  bar.style.width = `${total ? (100 * reached) / total : 0}%`;
  return html("span.meter", { "aria-hidden": true }, bar);
}

function findingCard(finding) {
  return html(
    `div.finding.${finding.severity}`,
    {},
    html("b", {}, `${finding.severity}: ${finding.rule}`),
    html("p", {}, finding.message),
    finding.fix && html("p", {}, html("b", {}, "Fix: "), finding.fix),
    facts(finding.places),
  );
}

// The outline is in the picture's own pixels, which are known once it has loaded.
function screenshot(step) {
  const image = html("img", { src: pictures[step.picture], alt: `The screen at: ${step.intention}` });
  const frame = html("span.shot", {}, image);
  image.addEventListener("load", () => {
    if (!step.outline) return;
    const [x, y, width, height] = step.outline;
    const viewBox = `0 0 ${image.naturalWidth} ${image.naturalHeight}`;
    frame.append(svg("svg", { viewBox, "aria-hidden": true }, svg("rect.outline", { x, y, width, height })));
  });
  return frame;
}

function enlarge(step) {
  const close = html("button", { type: "button", click: () => byId("lightbox").close() }, "Close");
  replace(byId("lightbox"), html("p", {}, step.intention, close), screenshot(step));
  byId("lightbox").showModal();
}

function stepItem([number, line, statement, raised]) {
  const step = page.steps[number];
  return html(
    `li.step.${line === null ? "setup" : ""}`,
    {},
    statement && html("p.statement", {}, statement),
    html(
      "div.beside",
      {},
      html(
        "details",
        {},
        html(
          "summary",
          {},
          html("span.line", {}, line === null ? "set-up" : String(line)),
          step.intention,
          html(`small.${step.isUnresolved ? "doubt" : ""}`, {}, step.brief),
        ),
        facts([["action", step.action], ...step.facts]),
      ),
      pictures[step.picture] &&
        html("button.thumbnail", { type: "button", click: () => enlarge(step) }, screenshot(step)),
    ),
    raised.map((it) => findingCard(findings[it])),
  );
}

function sceneCard(scene, at) {
  const screen = screens[scene.screen];
  const note = !scene.isEvident ? "presumed" : scene.goesBack ? "back" : "";
  return html(
    `li.scene.${scene.beats.length ? "" : "passing"}`,
    {},
    html(
      "h3",
      {},
      html("span.number", {}, String(at + 1)),
      screen ? screenLink(screen.number) : "Unknown screen",
      screen && note && html("small", {}, note),
    ),
    html("ol.plain", {}, scene.beats.map(stepItem)),
  );
}

function storyboard(test) {
  const placed = test.scenes.flatMap((scene) => scene.beats.flatMap(([, , , raised]) => raised));
  const outcome = outcomes[test.number];
  return [
    heading(
      test.intention || testTitle(test),
      outcome && chip(outcome),
      html("code", {}, `${testTitle(test)} · ${test.file}:${test.line}`),
      test.doubt && html("span.doubt", {}, test.doubt),
    ),
    test.findings.filter((it) => !placed.includes(it)).map((it) => findingCard(findings[it])),
    html("ol.scenes", { tabindex: 0, "aria-label": "Storyboard" }, test.scenes.map(sceneCard)),
  ];
}

const testLinks = (numbers) =>
  numbers.map((it) => html("a", { href: `#test=${it}` }, tests[it].intention || testTitle(tests[it])));

function routeColumn(route) {
  const legs = route.map(([, target, words]) =>
    html("li", {}, words || "with it comes", html("span.faint", {}, " → "), screenLink(target)),
  );
  const none = html("p.faint", {}, "No way there was found in the source.");
  return column("Shortest route", legs.length ? html("ol.route", {}, legs) : none);
}

function transitionLinks(shown, end) {
  return shown.map((it) => [
    html(`i.swatch.${it.tests.length ? "reached" : ""}`, { title: plural(it.tests.length, "test") }),
    html("a", { href: `#transition=${it.number}` }, screens[it[end]].label),
    html("span.faint", {}, " ", it.route.at(-1)[2]),
  ]);
}

function screenDetails(screen) {
  const into = transitions.filter((it) => it.target === screen.number);
  const onward = transitions.filter((it) => it.source === screen.number);
  const back = screen.returnsTo.map((it) => [html("span.faint", {}, "back to "), screenLink(it)]);
  return [
    heading(
      `${screen.label} · ${screen.caption}`,
      screen.tests.length ? chip("passed", "reached") : chip("warning", "not reached"),
      html("code", {}, screen.place ?? screen.name),
    ),
    html(
      "div.columns",
      {},
      routeColumn(screen.route),
      column("Opened from", listOr(transitionLinks(into, "source"), "Nothing known.")),
      column("Leads to", listOr([...transitionLinks(onward, "target"), ...back], "Nothing known.")),
      column(plural(screen.tests.length, "test"), listOr(testLinks(screen.tests), "No test gets here.")),
    ),
  ];
}

function transitionDetails(it) {
  const origin = { static: "in the source", predicted: `predicted, probability ${it.probability}` };
  return [
    heading(
      [screenLink(it.source), " → ", screenLink(it.target)],
      it.tests.length ? chip("passed", "taken") : chip("warning", "not taken"),
      chip("plain", origin[it.origin] ?? it.origin),
      html("code", {}, it.place),
    ),
    html(
      "div.columns",
      {},
      routeColumn(it.route),
      column(plural(it.tests.length, "test"), listOr(testLinks(it.tests), "No test takes it.")),
    ),
  ];
}

// The screens that no test reaches, the easiest to get to first.
function missedScreens() {
  const effort = ({ route }) =>
    route.length ? route.filter(([, target]) => !screens[target].tests.length).length + route.length / 100 : Infinity;
  const rank = (screen) => Object.keys(KINDS).indexOf(screen.kind);
  return screens.filter((it) => !it.tests.length).sort((a, b) => rank(a) - rank(b) || effort(a) - effort(b));
}

function overview() {
  const rows = Object.entries(KINDS).map(([kind, name]) => {
    const all = screens.filter((it) => it.kind === kind);
    const share = { reached: all.filter((it) => it.tests.length).length, total: all.length };
    const cells = [html("th", {}, name), html("td", {}, meter(share)), html("td", {}, `${share.reached} of ${share.total}`)];
    return all.length > 0 && html("tr", {}, cells);
  });
  const next = missedScreens()
    .filter((it) => screens[it.route[0]?.[1]]?.tests.length)
    .slice(0, MOST_SUGGESTED)
    .map((it) => [screenLink(it.number), html("span.faint", {}, " ", routeWords(it.route))]);
  return [
    heading("What the suite reaches", "Read from the source of the tests and the app. Pick a test to see its path."),
    html(
      "div.columns.overview",
      {},
      column("Screens by kind", html("table", {}, rows)),
      column("Nearest screens that no test reaches", listOr(next, "None that has a known route.")),
    ),
  ];
}
