// Takes pictures of the board on the page, for `client/src/browser/snapshots.rs` to call.
//
// A picture is a copy of the board's SVG with the site's style sheet, painted as an image. An image
// runs no animation, so the page's own are stopped and wound on by hand, and each copy is given the
// values that they have reached.

const captionHeight = 40;
const padding = 16;
/** Leaves room for the caption, and for some scenery beside a narrow board. */
const leastWidth = 420;
/** Pixels for each unit of the board. */
const largestScale = 0.8;

const xml = (node) => new XMLSerializer().serializeToString(node);

/** Lets the page update and answer. A timer would do, but is slowed in a tab that is hidden. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

function loadImage(svg) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });
}

async function styleElement() {
  const response = await fetch(document.querySelector("link[rel=stylesheet]").href);
  if (!response.ok) throw new Error("The style sheet could not be fetched.");
  const page = getComputedStyle(document.body);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const scheme = page.colorScheme.includes(" ") ? (prefersDark ? "dark" : "light") : page.colorScheme;
  const sheet = `${await response.text()}
    :root { color-scheme: ${scheme}; color: var(--ink); font-family: var(--font); }
    * { animation: none !important; transition: none !important; }`;
  return `<style>${sheet.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</style>`;
}

/** The patterns and shapes that the settings' art has left in the document. */
function sceneryArt() {
  const group = (art) => `<g class="${art.classList}">${[...art.children].map(xml).join("")}</g>`;
  return [...document.querySelectorAll(".scenery-art")].map(group).join("");
}

const isEndless = (animation) => animation.effect.getComputedTiming().endTime === Infinity;

class Snapshots {
  #stage = document.querySelector(".stage");
  #board = this.#stage.querySelector(".plane").firstElementChild;
  #stopped = new WeakSet();
  // A short animation could be over before the next picture, unless it is stopped as it starts.
  #watcher = new MutationObserver(() => this.#animations());
  #context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  #style;
  #backdrop;
  #title;

  get width() {
    return this.#context.canvas.width;
  }

  get height() {
    return this.#context.canvas.height;
  }

  async start(viewBox, title, longestSide) {
    const [across, down] = viewBox.split(" ").slice(2).map(Number);
    const room = longestSide - 2 * padding;
    const scale = Math.min(room / across, (room - captionHeight) / down, largestScale);
    const { canvas } = this.#context;
    canvas.width = Math.max(Math.round(across * scale) + 2 * padding, leastWidth);
    canvas.height = Math.round(down * scale) + 2 * padding + captionHeight;
    this.#title = title;
    this.#style = await styleElement();
    this.#backdrop = await this.#image(this.width, this.height - captionHeight, this.#distance());
    return this;
  }

  /** Moves the board's animations on. They stand still from the first call until `release`. */
  async advance(millis) {
    this.#watcher.observe(this.#board, { subtree: true, childList: true, attributes: true });
    for (const animation of this.#animations()) {
      animation.currentTime += millis;
      if (animation.currentTime >= animation.effect.getComputedTiming().endTime) animation.finish();
    }
    await nextTask();
  }

  /** Brings to its end each animation that has one. */
  settle() {
    for (const animation of this.#animations()) if (!isEndless(animation)) animation.finish();
  }

  release() {
    this.#watcher.disconnect();
    for (const animation of this.#board.getAnimations({ subtree: true })) {
      if (isEndless(animation)) animation.play();
      else animation.finish();
    }
  }

  /** Resolves with four bytes for each pixel. */
  async take(viewBox, isSideways, caption) {
    const width = this.width - 2 * padding;
    const height = this.height - 2 * padding - captionHeight;
    const turned = `<g transform="rotate(${isSideways ? 90 : 0})">${xml(this.#copy())}</g>`;
    const fitted = `<svg x="${padding}" y="${padding}" width="${width}" height="${height}"
      viewBox="${viewBox}" overflow="visible">${turned}</svg>`;
    const board = await this.#image(this.width, this.height - captionHeight, fitted);
    this.#context.drawImage(this.#backdrop, 0, 0);
    this.#context.drawImage(board, 0, 0);
    this.#writeCaption(caption);
    const pixels = new Uint8Array(this.#context.getImageData(0, 0, this.width, this.height).data);
    await nextTask();
    return pixels;
  }

  /** Stops those that are new, at their start. */
  #animations() {
    const animations = this.#board.getAnimations({ subtree: true });
    for (const animation of animations.filter((it) => !this.#stopped.has(it))) {
      this.#stopped.add(animation);
      animation.pause();
      animation.currentTime = 0;
    }
    return animations;
  }

  #copy() {
    const copy = this.#board.cloneNode(true);
    const copies = copy.querySelectorAll("*");
    const copyOf = new Map([...this.#board.querySelectorAll("*")].map((it, at) => [it, copies[at]]));
    for (const { effect } of this.#animations()) {
      const reached = getComputedStyle(effect.target);
      const { style } = copyOf.get(effect.target) ?? copy;
      for (const { offset, computedOffset, easing, composite, ...moved } of effect.getKeyframes()) {
        for (const property of Object.keys(moved)) style[property] = reached[property];
      }
    }
    return copy;
  }

  /** What fills the page behind the board: its game's colour, and any setting's backdrop. */
  #distance() {
    const fill = (paint) => `<rect width="100%" height="100%" style="fill: ${paint}"/>`;
    const backdrop = this.#stage.querySelector(".backdrop");
    if (!backdrop) return fill("var(--stage)");
    return `<g class="${backdrop.classList}">
      <linearGradient id="sky" x2="0" y2="0.65">
        <stop style="stop-color: var(--sky)"/><stop offset="1" style="stop-color: var(--haze)"/>
      </linearGradient>
      ${fill("url(#sky)")}<g>${xml(backdrop.firstElementChild)}</g>
    </g>`;
  }

  /** The game's palette is under the class that its art's is named after. */
  #image(width, height, content) {
    const game = this.#board.classList[0].replace(/-art$/, "");
    return loadImage(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
      ${this.#style}<g class="${game}">${sceneryArt()}${content}</g></svg>`);
  }

  #writeCaption(caption) {
    const context = this.#context;
    const { backgroundColor, color, fontFamily } = getComputedStyle(document.body);
    const middle = this.height - captionHeight / 2;
    context.fillStyle = backgroundColor;
    context.fillRect(0, this.height - captionHeight, this.width, captionHeight);
    context.fillStyle = color;
    context.textBaseline = "middle";
    context.font = `15px ${fontFamily}`;
    const captionLeft = this.width - padding - context.measureText(caption).width;
    context.fillText(caption, captionLeft, middle);
    context.font = `bold 16px ${fontFamily}`;
    context.fillText(this.#shortened(this.#title, captionLeft - 2 * padding), padding, middle);
  }

  #shortened(text, room) {
    const letters = [...text];
    const shown = () => (letters.join("") === text ? text : `${letters.join("")}…`);
    while (letters.length > 1 && this.#context.measureText(shown()).width > room) letters.pop();
    return shown();
  }
}

export const start = (...settings) => new Snapshots().start(...settings);

/** Resolves with two addresses of a GIF. The page may show only the first, and saves the second. */
export function offer(bytes) {
  const file = new Blob([bytes], { type: "image/gif" });
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve([reader.result, URL.createObjectURL(file)]);
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
