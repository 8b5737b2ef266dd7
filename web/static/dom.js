// Everything is built from nodes and text, never from markup, so a player's name can only ever be text.

const SVG_TAGS = new Set(["svg", "use", "line", "circle", "rect", "text", "g"]);
const SCARVES = ["#ff7a45", "#2ec4b6", "#ffd23f", "#b388ff", "#7bd148", "#ff7eb6", "#4cc9f0", "#f4a261", "#c0ca33", "#e0aaff"];

export const $ = (id) => document.getElementById(id);

/** h("p.big", {onclick, "--scarf": "red"}, "text", child). Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.classList.add(...classes.filter(Boolean));
  node.append(...present(rest));
  return node;
}

const present = (children) => children.flat(3).filter((child) => child != null && child !== false);

export const fill = (node, ...children) => node.replaceChildren(...present(children));

/** Setting the same text again would still make the browser lay it out. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const shownIn = new WeakMap();

/** Rebuilds a node only when what it depends on has changed, so that animations and focus carry on. */
export function patch(node, dependsOn, build) {
  const key = JSON.stringify(dependsOn);
  if (shownIn.has(node) && shownIn.get(node) === key) return;
  shownIn.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement.getAttribute("data-key");
  fill(node, build());
  if (focused) [...node.querySelectorAll("[data-key]")].find((other) => other.dataset.key === focused)?.focus();
}

export const scarf = (index) => SCARVES[index % SCARVES.length];
export const art = (name, attributes = {}) => h("svg.art", { "aria-hidden": "true", ...attributes }, h("use", { href: `#art-${name}` }));
export const mark = (colour) => h("svg.mark", { role: "img", "aria-label": colour }, h("use", { href: `#art-${colour}` }));
export const keepsStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches || document.body.classList.contains("calm");
