// Holds what is selected, which is in the address so that a view can be linked to.

const COMFORTABLE = 30; // boxes that a first view can hold
const TOO_FEW = 5;
const READABLE = 0.62;
const RECOGNISABLE = 0.5;

const sizeOf = (level) => page.layouts[level.layout].nodes.length;
const viewport = new Viewport(byId("map"), byId("drawing"));
const view = {
  tab: "Tests",
  level:
    page.levels.findLast((it) => sizeOf(it) <= COMFORTABLE && sizeOf(it) >= TOO_FEW) ??
    page.levels.find((it) => sizeOf(it) >= TOO_FEW) ??
    page.levels.at(-1),
  isFocused: null, // until the reader chooses, a path that is too long to read is shown alone
};

const ends = (number) => [transitions[number].source, transitions[number].target];

function alongRoute(route) {
  const isLeg = (it) => route.some(([source, target]) => it.source === source && it.target === target);
  return {
    stops: route.map(([, screen]) => ({ screen })).reverse(),
    transitions: transitions.filter(isLeg).map((it) => it.number),
  };
}

const SELECTIONS = {
  test: (test) => ({
      details: storyboard(test),
      focus: test.focus,
      stops: test.scenes.flatMap((scene, at) => [
        ...scene.by.flatMap(ends).map((screen) => ({ screen })),
        { ...scene, mark: at + 1, isJump: !scene.by.length && !scene.goesBack },
      ]),
      transitions: test.scenes.flatMap((scene) => scene.by),
    }),
  screen: (screen) => {
    const { stops, transitions: legs } = alongRoute(screen.route);
    return { details: screenDetails(screen), focus: screen.focus, stops: [{ screen: screen.number }, ...stops], transitions: legs };
  },
  transition: (it) => ({ details: transitionDetails(it), focus: screens[it.source].focus, ...alongRoute(it.route) }),
};

function selected() {
  const [, kind, number] = location.hash.match(/^#(test|screen|transition)=(\d+)$/) ?? [];
  const item = { test: tests, screen: screens, transition: transitions }[kind]?.[number];
  return item ? SELECTIONS[kind](item) : { details: overview(), stops: [], transitions: [] };
}

const searched = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
const holds = (text) => searched().every((word) => text.toLowerCase().includes(word));
let selection = selected();

function showMap() {
  const canFocus = page.layouts[selection.focus]?.nodes.length > 0;
  const matches = searched().length ? (screen) => holds(screenText(screen)) : null;
  const draw = (isFocused) => {
    const layout = page.layouts[isFocused ? selection.focus : view.level.layout];
    const lit = drawMap(layout, isFocused ? {} : view.level.folded, selection, matches);
    viewport.whole = layout.nodes.map(([, x, y]) => [x, y]);
    viewport.fit();
    if (viewport.scale < READABLE && lit.length) viewport.fit(lit);
    byId("all-arrows").disabled = layout.arrows.every(([, , , path]) => path);
    byId("map").classList.toggle("focused", isFocused);
    byId("focus").setAttribute("aria-pressed", isFocused);
    for (const button of byId("levels").children) {
      button.setAttribute("aria-pressed", !isFocused && button.textContent === view.level.name);
    }
    return lit;
  };
  let lit = draw(canFocus && view.isFocused === true);
  if (viewport.scale < READABLE && canFocus && view.isFocused === null && !matches) lit = draw(true);
  if (viewport.scale < RECOGNISABLE) viewport.fit(lit.length ? lit : viewport.whole, RECOGNISABLE);
  byId("focus").disabled = !canFocus;
}

function showList(tab = view.tab) {
  view.tab = tab;
  drawList(tab, holds, showList);
  markCurrent();
}

function showSelection() {
  const hadFocus = document.activeElement.closest("main a") !== null;
  selection = selected();
  replace(byId("details"), selection.details);
  byId("details").scrollTop = 0;
  showMap();
  markCurrent();
  if (hadFocus) byId("details").focus({ preventScroll: true }); // the link that had it is gone
}

function toggleFocus() {
  view.isFocused = byId("focus").getAttribute("aria-pressed") !== "true";
  showMap();
}

function showHeader() {
  document.title = `${page.app}: navigation coverage`;
  byId("app").textContent = page.app;
  const steps = tests.flatMap((test) => test.scenes.flatMap((scene) => scene.beats)).filter(([, line]) => line);
  byId("subtitle").textContent = [plural(tests.length, "test"), plural(steps.length, "step"), plural(findings.length, "finding")].join(" · ");
  const figures = Object.entries(coverage).map(([name, share]) =>
    html(
      "li",
      {},
      html("b", {}, share.total ? `${Math.floor((100 * share.reached) / share.total)}%` : "–"),
      html("span", {}, `${share.reached} of ${share.total} ${name}`, meter(share)),
    ),
  );
  replace(byId("figures"), figures);
}

function switchTheme() {
  const root = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("lightbox").open) return;
  const isTyping = event.target === byId("search");
  const links = [...byId("list").querySelectorAll("a")];
  const at = links.indexOf(event.target);
  const actions = isTyping
    ? { ArrowDown: () => links[0]?.focus() }
    : {
        "/": () => byId("search").select(),
        f: toggleFocus,
        Escape: () => (location.hash = ""),
        ...(at >= 0 && {
          ArrowDown: () => links[at + 1]?.focus(),
          ArrowUp: () => (links[at - 1] ?? byId("search")).focus(),
        }),
      };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}

function chooseLevel(level) {
  Object.assign(view, { level, isFocused: false });
  showMap();
}

replace(byId("levels"), page.levels.map((it) => html("button", { type: "button", click: () => chooseLevel(it) }, it.name)));
byId("focus").addEventListener("click", toggleFocus);
byId("all-arrows").addEventListener("click", () => {
  byId("all-arrows").setAttribute("aria-pressed", byId("map").classList.toggle("tangled"));
});
byId("map").addEventListener("pointerover", showArrowsOf);
byId("map").addEventListener("focusin", showArrowsOf);
byId("theme").addEventListener("click", switchTheme);
byId("zoom-in").addEventListener("click", () => viewport.zoom(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => viewport.fit());
byId("search").addEventListener("input", () => {
  showList();
  showMap();
});
addEventListener("hashchange", showSelection);
addEventListener("resize", showMap);
addEventListener("keydown", onKey);
showHeader();
showList();
showSelection();
