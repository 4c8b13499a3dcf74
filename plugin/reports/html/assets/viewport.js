// Moves and zooms the map, by pointer, wheel and keyboard.

const MARGIN = 28;
const ZOOM_STEP = 1.3;
const KEY_STEP = 60;
const [SMALLEST, LARGEST_FIT, LARGEST] = [0.04, 1.15, 3];
const DRAG = 4; // pixels that tell a drag from a click

class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  whole = [];

  constructor(frame, drawing) {
    Object.assign(this, { frame, drawing });
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#drag(event));
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("focusin", (event) => this.#reveal(event.target));
    frame.addEventListener("dragstart", (event) => event.preventDefault());
  }

  // Shows these centres of nodes. If they would be too small to read, only the first is sure to show.
  fit(centres = this.whole, readable = SMALLEST) {
    if (!centres.length) return;
    const { width, height } = this.frame.getBoundingClientRect();
    const [xs, ys] = [0, 1].map((axis) => centres.map((centre) => centre[axis]));
    const [left, right, top, bottom] = [xs, ys].flatMap((it) => [Math.min(...it), Math.max(...it)]);
    const across = (width - 2 * MARGIN) / (right - left + NODE_WIDTH);
    const down = (height - 2 * MARGIN) / (bottom - top + NODE_HEIGHT);
    this.scale = Math.max(Math.min(across, down, LARGEST_FIT), readable);
    const within = (middle, first, room) => Math.min(Math.max(middle, first - room), first + room);
    const reach = (side, node) => Math.max((side / 2 - MARGIN) / this.scale - node / 2, 0);
    this.x = width / 2 - this.scale * within((left + right) / 2, xs[0], reach(width, NODE_WIDTH));
    this.y = height / 2 - this.scale * within((top + bottom) / 2, ys[0], reach(height, NODE_HEIGHT));
    this.move(0, 0);
  }

  move(x, y) {
    this.x += x;
    this.y += y;
    this.drawing.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
  }

  zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
    const grown = Math.min(Math.max(this.scale * factor, SMALLEST), LARGEST) / this.scale;
    this.scale *= grown;
    this.move((this.x - x) * (grown - 1), (this.y - y) * (grown - 1));
  }

  #wheel(event) {
    event.preventDefault();
    const { left, top } = this.frame.getBoundingClientRect();
    const notches = Math.max(-1, Math.min(1, event.deltaY / 100));
    this.zoom(ZOOM_STEP ** -notches, event.clientX - left, event.clientY - top);
  }

  #drag(start) {
    if (start.button !== 0) return;
    const ended = new AbortController();
    let last = start;
    const follow = (event) => {
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === start && Math.hypot(x, y) < DRAG) return;
      this.frame.setPointerCapture(event.pointerId); // the release is then no click on a node
      this.move(x, y);
      last = event;
    };
    addEventListener("pointermove", follow, { signal: ended.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => ended.abort(), { signal: ended.signal });
    }
  }

  #key(event) {
    const action = {
      ArrowLeft: () => this.move(KEY_STEP, 0),
      ArrowRight: () => this.move(-KEY_STEP, 0),
      ArrowUp: () => this.move(0, KEY_STEP),
      ArrowDown: () => this.move(0, -KEY_STEP),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      0: () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  #reveal(node) {
    if (node === this.frame || !node.matches(":focus-visible")) return;
    const [box, frame] = [node, this.frame].map((it) => it.getBoundingClientRect());
    const back = (before, after) => Math.max(before + MARGIN, 0) + Math.min(after - MARGIN, 0);
    this.move(
      back(frame.left - box.left, frame.right - box.right),
      back(frame.top - box.top, frame.bottom - box.bottom),
    );
  }
}
