// Draws one of the layouts that came with the data, and lights a path on it.

const [NODE_WIDTH, NODE_HEIGHT] = page.nodeSize;
const TEXT_LEFT = 12;
const ORIGINS = ["observed", "static", "predicted"]; // an arrow shows the surest that it stands for
const ruler = document.createElement("canvas").getContext("2d");
const FAMILY = getComputedStyle(document.body).fontFamily;
const clippings = new Map(); // measuring is most of what drawing a map costs

function clip(whole, font, room) {
  ruler.font = `${font} ${FAMILY}`;
  const fits = (text) => ruler.measureText(text).width <= room;
  const text = fits(whole) ? whole : whole.replace(/(Activity|Fragment)$/, "");
  if (fits(text)) return text;
  const letters = [...text.slice(0, 60)];
  while (letters.length && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("")}…`;
}

function clipped(...asked) {
  const key = JSON.stringify(asked);
  if (!clippings.has(key)) clippings.set(key, clip(...asked));
  return clippings.get(key);
}

function drawNode(screen, x, y, parts, marks) {
  // A shared dialog is folded into each of its hosts, but a test reaches it on one.
  const reached = parts.filter((it) => it.tests.some((test) => screen.tests.includes(test))).length;
  const tally = parts.length ? `${reached}/${parts.length}` : "";
  const room = NODE_WIDTH - 2 * TEXT_LEFT;
  const state = screen.tests.length ? `reached by ${plural(screen.tests.length, "test")}` : "not reached";
  const inside = tally && `; ${reached} of the ${parts.length} screens folded into it are reached`;
  return svg(
    `a.node.${screen.kind}.${screen.tests.length ? "reached" : "missed"}`,
    { href: `#screen=${screen.number}`, "data-screen": screen.number },
    svg(
      "g",
      { transform: `translate(${x - NODE_WIDTH / 2} ${y - NODE_HEIGHT / 2})` },
      svg("title", {}, `${screen.name}, ${screen.caption}: ${state}${inside}`),
      svg("rect.box", { width: NODE_WIDTH, height: NODE_HEIGHT, rx: screen.kind === "activity" ? 6 : 16 }),
      svg("text.label", { x: TEXT_LEFT, y: 21 }, clipped(screen.label, "600 13px", room)),
      svg("text.caption", { x: TEXT_LEFT, y: 38 }, clipped(screen.caption, "11px", room - tally.length * 8)),
      tally && svg("text.tally", { x: NODE_WIDTH - TEXT_LEFT, y: 38 }, tally),
      screen.isLauncher && svg("path.start", { d: `M-13 ${NODE_HEIGHT / 2 - 7}l10 7l-10 7z` }),
      marks.length > 0 && drawMarks(marks),
    ),
  );
}

// The numbers of the scenes that happen on a screen.
function drawMarks(marks) {
  const shown = marks.length > 4 ? [...marks.slice(0, 3), "…"] : marks;
  return shown.map((mark, at) =>
    svg(
      "g.mark",
      { transform: `translate(${NODE_WIDTH - 12 - 22 * (shown.length - 1 - at)} -2)` },
      svg("circle", { r: 10 }),
      svg("text", { y: 4 }, String(mark)),
    ),
  );
}

// For the arrows that the layout leaves out. It may pass behind other boxes.
function curve([x1, y1], [x2, y2]) {
  const side = Math.sign(x2 - x1);
  const [from, to] = [x1 + ((side || 1) * NODE_WIDTH) / 2, x2 - ((side || -1) * NODE_WIDTH) / 2];
  const pull = side ? Math.abs(to - from) / 2 : 40;
  const lane = 10 * (side || Math.sign(y2 - y1)); // keeps the two directions apart
  const controls = `${from + (side || 1) * pull} ${y1 + lane} ${to - (side || -1) * pull} ${y2 + lane}`;
  return `M${from} ${y1 + lane}C${controls} ${to} ${y2 + lane}`;
}

function drawArrow([source, target, numbers, path], centres, lit) {
  const own = numbers.map((number) => transitions[number]);
  const origin = ORIGINS.find((it) => own.some((one) => one.origin === it));
  // A fragment's transition is drawn from each of its hosts, but a test takes it from one.
  const isTaken = own.some((it) => it.tests.some((test) => screens[source].tests.includes(test)));
  const isLit = numbers.some((it) => lit.transitions.has(it)) && lit.nodes.has(source);
  const chance = origin === "predicted" ? `, probability ${own[0].probability}` : "";
  return svg(
    `path.arrow.${origin}.${isTaken ? "taken" : ""}.${isLit ? "lit" : ""}.${path ? "" : "aside"}`,
    { d: path ?? curve(centres.get(source), centres.get(target)), "data-from": source, "data-to": target },
    svg("title", {}, `${screens[source].label} → ${screens[target].label}: ${origin}${chance}`),
  );
}

function showArrowsOf(event) {
  const screen = event.target.closest(".node")?.dataset.screen;
  for (const arrow of byId("drawing").querySelectorAll(".arrow[data-from]")) {
    arrow.classList.toggle("near", [arrow.dataset.from, arrow.dataset.to].includes(screen));
  }
}

// `light` has `transitions`, and `stops`: each a screen, and perhaps its activity, its scene's
// number and whether no known transition leads to it. Gives the centres of what stands out.
function drawMap(layout, folded, light, matches) {
  const centres = new Map(layout.nodes.map(([number, ...centre]) => [number, centre]));
  const nodes = new Map();
  const jumps = [];
  let last;
  for (const { screen, activity, mark, isJump } of light.stops) {
    const holders = folded[screen] ?? [screen];
    const node = [last, activity].find((it) => holders.includes(it)) ?? activity ?? holders[0];
    if (!centres.has(node)) continue;
    nodes.set(node, [...(nodes.get(node) ?? []), ...(mark ? [mark] : [])]);
    if (isJump && last !== undefined && last !== node) {
      jumps.push(svg("path.arrow.lit.jump", { d: curve(centres.get(last), centres.get(node)) }));
    }
    last = node;
  }
  const parts = new Map();
  for (const [part, holders] of Object.entries(folded)) {
    for (const it of holders) parts.set(it, [...(parts.get(it) ?? []), screens[part]]);
  }
  const lit = { nodes, transitions: new Set(light.transitions) };
  const arrows = layout.arrows.map((arrow) => drawArrow(arrow, centres, lit));
  const rank = (arrow) => arrow.classList.contains("taken") + 2 * arrow.classList.contains("lit");
  const found = [];
  const boxes = layout.nodes.map(([number, x, y]) => {
    const inside = parts.get(number) ?? [];
    const node = drawNode(screens[number], x, y, inside, nodes.get(number) ?? []);
    node.classList.toggle("lit", nodes.has(number));
    if (matches && [screens[number], ...inside].some(matches)) {
      node.classList.add("match");
      found.push(number);
    }
    return node;
  });
  const shown = found.length ? found : [...nodes.keys()];
  byId("map").classList.toggle("dimmed", shown.length > 0);
  replace(byId("drawing"), arrows.sort((a, b) => rank(a) - rank(b)), jumps, boxes);
  return shown.map((it) => centres.get(it));
}
