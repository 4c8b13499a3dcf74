// An Appium driver with no device behind it. It answers as UiAutomator2 would for the example app.
import {BaseDriver, errors} from 'appium/driver.js';
import {util} from 'appium/support.js';
import xpath from 'xpath';
import {NotesApp} from './notes.js';
import {PACKAGE, all, shownText, toDocument, toPicture, toSource} from './views.js';

const AS_XPATH = {
  xpath: (path) => path,
  id: (id) => `//*[@resource-id="${id.includes(':id/') ? id : `${PACKAGE}:id/${id}`}"]`,
  'accessibility id': (description) => `//*[@content-desc="${description}"]`,
  'class name': (name) => `//${name}`,
  '-android uiautomator': (selector) => `//*[@text="${/\.text\("(.*)"\)/.exec(selector)?.[1]}"]`,
};

export class ReplayDriver extends BaseDriver {
  static executeMethodMap = {'mobile: getCurrentActivity': {command: 'getCurrentActivity'}};

  locatorStrategies = Object.keys(AS_XPATH);
  desiredCapConstraints = {appPackage: {isString: true}, appActivity: {isString: true}};
  app = new NotesApp();
  found = []; // an element's id is its position here

  async findElOrEls(strategy, selector, multiple) {
    const nodes = xpath.select(AS_XPATH[strategy](selector), toDocument(this.app.root));
    const elements = nodes.map((it) => util.wrapElement(String(this.found.push(it.view) - 1)));
    if (!multiple && !elements.length) throw new errors.NoSuchElementError();
    return multiple ? elements : elements[0];
  }

  viewOf(id) {
    if (!all(this.app.root).includes(this.found[id])) throw new errors.StaleElementReferenceError();
    return this.found[id];
  }

  async click(id) {
    const target = this.viewOf(id);
    const takers = all(this.app.root).filter((it) => it.onClick && all(it).includes(target));
    takers.at(-1)?.onClick();
  }

  async setValue(keys, id) {
    this.viewOf(id).value = [keys].flat().join('');
  }

  async clear(id) {
    this.viewOf(id).value = '';
  }

  async getText(id) {
    return shownText(this.viewOf(id));
  }

  async getAttribute(name, id) {
    return String(this.viewOf(id)[name] ?? false);
  }

  async elementDisplayed(id) {
    return Boolean(this.viewOf(id));
  }

  async back() {
    this.app.back();
  }

  async getPageSource() {
    return toSource(this.app.root);
  }

  async getScreenshot() {
    return (await toPicture(this.app.root)).toString('base64');
  }

  async getCurrentActivity() {
    return this.app.activity;
  }

  async execute(script, args) {
    return this.executeMethod(script, args);
  }
}
