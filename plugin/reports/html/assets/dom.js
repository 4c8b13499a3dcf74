// The report's scripts are joined into one module. This one has the data and the builders.
// Every text goes in through append(), which never reads it as markup.

const byId = (id) => document.getElementById(id);
const { page, coverage, pictures, outcomes } = JSON.parse(byId("data").textContent);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((it) => it || it === 0));
  return element;
}

// A spec is a tag and its classes, as in "li.step.open".
function build(namespace, spec, attributes, children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, attributes, children);
}

const html = (spec, attributes = {}, ...children) =>
  build(document.body.namespaceURI, spec, attributes, children);
const svg = (spec, attributes = {}, ...children) =>
  build(byId("map").namespaceURI, spec, attributes, children);

function replace(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const numbered = (items) => items.map((item, number) => ({ ...item, number }));
const screens = numbered(page.screens);
const transitions = numbered(page.transitions);
const tests = numbered(page.tests);
const findings = numbered(page.findings);

const isCounted = (transition) => transition.origin !== "predicted";
const testTitle = (test) => (test.group ? `${test.group} › ${test.name}` : test.name);
const routeWords = (route) => route.map(([, , words]) => words).filter(Boolean).join(", then ");
const screenLink = (number) => html("a", { href: `#screen=${number}` }, screens[number].label);

function worstOf(test) {
  const severities = test.findings.map((number) => findings[number].severity);
  return ["error", "warning"].find((it) => severities.includes(it));
}
