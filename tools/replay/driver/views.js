// The example app's layouts as view trees, page sources and screenshots.
import {readFileSync} from 'node:fs';
import {DOMImplementation, DOMParser, XMLSerializer} from '@xmldom/xmldom';
import sharp from 'sharp';

export const PACKAGE = 'com.example.notes';
const RES = new URL('../../../examples/notes-app/app/src/main/res/', import.meta.url);
const [WIDTH, HEIGHT, LINE, MARGIN] = [720, 1280, 96, 32];
const REPORTED = {
  FloatingActionButton: 'android.widget.ImageButton',
  RecyclerView: 'androidx.recyclerview.widget.RecyclerView',
  SwitchCompat: 'android.widget.Switch',
  ViewGroup: 'android.view.ViewGroup',
};

const resource = (name) =>
  new DOMParser().parseFromString(readFileSync(new URL(`${name}.xml`, RES), 'utf8'), 'text/xml');
const strings = new Map(
  [...resource('values/strings').getElementsByTagName('string')].map((it) => [
    it.getAttribute('name'),
    it.textContent,
  ]),
);
export const string = (name) => strings.get(name);

export function view(kind, properties = {}, ...children) {
  return {cls: REPORTED[kind] ?? `android.widget.${kind}`, ...properties, children};
}

export const inflate = (layout) => inflated(resource(`layout/${layout}`).documentElement);

function inflated(element) {
  const named = (attribute) => element.getAttribute(`android:${attribute}`)?.split('/').pop();
  const properties = {
    id: named('id'),
    text: string(named('text')),
    hint: string(named('hint')),
    icon: named('src'),
    password: named('inputType') === 'textPassword',
  };
  const children = [...element.childNodes].filter((it) => it.tagName).map(inflated);
  return view(element.tagName.split('.').pop(), properties, ...children);
}

export const all = (root) => [root, ...root.children.flatMap(all)];
export const byId = (root, id) => all(root).find((it) => it.id === id);

// An empty field reports its hint, and a password shows its last character for a moment.
export function shownText({value, password, hint, text}) {
  if (!value) return hint ?? text ?? '';
  return password ? '•'.repeat(value.length - 1) + value.at(-1) : value;
}

// One leaf a line is enough to give each view a place of its own.
export function layOut(node, top = LINE / 2) {
  let bottom = node.children.length ? top : top + LINE;
  for (const child of node.children) bottom = layOut(child, bottom);
  node.box = [MARGIN, top, node.icon ? MARGIN + LINE : WIDTH - MARGIN, bottom];
  return bottom;
}

// In the format of UiAutomator2's server: tags are classes, and null attributes are left out.
export function toDocument(root) {
  const document = new DOMImplementation().createDocument(null, 'hierarchy');
  const set = (element, attributes) =>
    Object.entries(attributes).forEach(([name, value]) => {
      if (value !== undefined) element.setAttribute(name, String(value));
    });
  const add = (parent, node, index) => {
    const element = parent.appendChild(document.createElement(node.cls));
    const [left, top, right, bottom] = node.box;
    element.view = node;
    set(element, {
      index,
      package: PACKAGE,
      class: node.cls,
      text: shownText(node),
      'content-desc': node.description,
      'resource-id': node.id && (node.id.includes(':') ? node.id : `${PACKAGE}:id/${node.id}`),
      checkable: node.checked !== undefined,
      checked: Boolean(node.checked),
      clickable: Boolean(node.onClick || node.hint),
      enabled: true,
      password: Boolean(node.password),
      bounds: `[${left},${top}][${right},${bottom}]`,
      displayed: true,
      hint: node.hint,
      'showing-hint': Boolean(node.hint && !node.value),
    });
    node.children.forEach((child, position) => add(element, child, position));
  };
  const display = {rotation: 0, width: WIDTH, height: HEIGHT};
  set(document.documentElement, {index: 0, class: 'hierarchy', ...display});
  add(document.documentElement, root, 0);
  return document;
}

export const toSource = (root) =>
  "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n" +
  new XMLSerializer().serializeToString(toDocument(root));

function drawn(node) {
  const [left, top] = node.box;
  if (node.icon) {
    const path = resource(`drawable/${node.icon}`).getElementsByTagName('path')[0];
    return `<path d="${path.getAttribute('android:pathData')}" fill="none" stroke="#444"
      stroke-width="2" transform="translate(${left + 24} ${top + 24}) scale(2)"/>`;
  }
  const text = shownText(node).replace(/[<&]/g, (it) => `&#${it.charCodeAt(0)};`);
  return `<text x="${left + 8}" y="${top + 60}" font-size="32">${text}</text>`;
}

export function toPicture(root) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}"
    font-family="sans-serif"><rect width="100%" height="100%" fill="#fafafa"/>
    ${all(root).map(drawn).join('')}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}
