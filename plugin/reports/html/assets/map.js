// Draws one of the layouts that came with the data, and lights a path on it.

const [NODE_WIDTH, NODE_HEIGHT] = page.nodeSize;
const TEXT_LEFT = 12;
const ORIGINS = ["observed", "static", "predicted"]; // an arrow shows the surest that it stands for
const ruler = document.createElement("canvas").getContext("2d");

function clipped(text, font, room) {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  const letters = [...text.slice(0, 80)];
  if (ruler.measureText(text).width <= room) return text;
  while (letters.length && ruler.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

function drawNode(screen, x, y, parts, marks) {
  const reached = parts.filter((it) => it.tests.length).length;
  const tally = parts.length ? `${reached}/${parts.length}` : "";
  const room = NODE_WIDTH - 2 * TEXT_LEFT;
  const state = screen.tests.length ? `reached by ${plural(screen.tests.length, "test")}` : "not reached";
  const inside = tally && `; ${reached} of the ${parts.length} screens folded into it are reached`;
  const node = svg(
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
  return node;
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

function drawArrow([source, target, numbers, path], lit) {
  const own = numbers.map((number) => transitions[number]);
  const origin = ORIGINS.find((it) => own.some((one) => one.origin === it));
  const isTaken = own.some((it) => it.tests.length);
  const isLit = numbers.some((it) => lit.transitions.has(it)) && lit.nodes.has(source);
  const chance = origin === "predicted" ? `, probability ${own[0].probability}` : "";
  return svg(
    `path.arrow.${origin}.${isTaken ? "taken" : ""}.${isLit ? "lit" : ""}`,
    { d: path },
    svg("title", {}, `${screens[source].label} → ${screens[target].label}: ${origin}${chance}`),
  );
}

// `light` has `stops` ([screen, mark or null] each) and `transitions`; `folded` is a level's.
// Gives the centres of what is lit.
function drawMap(layout, folded, light, matches) {
  const nodes = new Map();
  const known = new Set(light.stops.map(([screen]) => screen));
  for (const [screen, mark] of light.stops) {
    const holders = folded[screen] ?? [screen];
    const node = holders.find((it) => known.has(it)) ?? holders[0];
    if (node !== undefined) nodes.set(node, [...(nodes.get(node) ?? []), ...(mark ? [mark] : [])]);
  }
  const parts = new Map();
  for (const [part, holders] of Object.entries(folded)) {
    for (const it of holders) parts.set(it, [...(parts.get(it) ?? []), screens[part]]);
  }
  const lit = { nodes, transitions: new Set(light.transitions) };
  const arrows = layout.arrows.map((arrow) => drawArrow(arrow, lit));
  const rank = (arrow) => arrow.classList.contains("taken") + 2 * arrow.classList.contains("lit");
  const centres = [];
  const boxes = layout.nodes.map(([number, x, y]) => {
    const inside = parts.get(number) ?? [];
    const node = drawNode(screens[number], x, y, inside, nodes.get(number) ?? []);
    const isMatch = matches !== null && [screens[number], ...inside].some(matches);
    node.classList.toggle("lit", nodes.has(number));
    node.classList.toggle("match", isMatch);
    if (matches ? isMatch : nodes.has(number)) centres.push([x, y]);
    return node;
  });
  byId("map").classList.toggle("dimmed", centres.length > 0);
  replace(byId("drawing"), arrows.sort((a, b) => rank(a) - rank(b)), boxes);
  return centres;
}
