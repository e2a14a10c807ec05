// Build elements. Strings always become text nodes, so nothing that a user wrote is read as HTML.

import { ICONS } from "./icons.js";

const SVG = "http://www.w3.org/2000/svg";

/** h("button", {class: "button", onclick: go}, "Go"). False and missing values are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "input" || tag === "textarea") element.dir = "auto";
  return build(element, attributes, children);
}

/** As `h`, for a drawing. */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Arrays are flattened, and false or missing children dropped. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

const shown = new WeakMap();

/**
 * Fill an element with draw(data), unless it already shows the same data. Live updates come many
 * times a second, and needless redrawing would lose the keyboard's place and repeat announcements.
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  const controls = () => [...element.querySelectorAll("button, a, input, select, summary")];
  const place = controls().indexOf(document.activeElement);
  const scrolls = [...element.children].map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  fill(element, draw(data));
  scrolls.forEach(
    ([left, top], index) => (left || top) && element.children[index]?.scrollTo(left, top),
  );
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/**
 * Keep one child of a list for each item, by its `id`. make(item) gives {element, update(item)}.
 * Children that stay are not rebuilt, so a click on one is never lost to an update.
 */
export function keyedList(list, make) {
  const rows = new Map();
  return (items) => {
    const ids = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of rows) if (!ids.has(id) && rows.delete(id)) element.remove();
    items.forEach((item, index) => {
      if (!rows.has(item.id)) rows.set(item.id, make(item));
      const { element, update } = rows.get(item.id);
      if (list.children[index] !== element)
        list.insertBefore(element, list.children[index] ?? null);
      update?.(item);
    });
  };
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const byId = (id) => document.getElementById(id);

export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

// A double click is one press. Its second click would undo a switch, post twice, or land on
// whatever the first one brought up. Stop, and a button marked data-repeats, take every click.
addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest("button, a, .scrim");
    if (event.detail < 2 || !pressed || pressed.matches("#stop, [data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** It acts once, however often it is pressed while `action` is awaited. */
export function button(label, action, { kind = "", picture, ...attributes } = {}) {
  const onclick = async () => {
    if (element.ariaBusy || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    try {
      await action(element);
    } finally {
      element.ariaBusy = null;
    }
  };
  const element = h(
    "button",
    { type: "button", class: `button ${kind}`, onclick, ...attributes },
    picture && icon(picture),
    label,
  );
  return element;
}

export const smallButton = (label, action, attributes) =>
  button(label, action, { kind: "small", ...attributes });

/** One that shows only a picture. */
export const iconButton = (label, picture, action, attributes) =>
  button("", action, {
    kind: "small quiet",
    picture,
    title: label,
    "aria-label": label,
    ...attributes,
  });

export const linkButton = (label, href, picture, attributes) =>
  h("a", { class: "button", href, ...attributes }, picture && icon(picture), label);

/** A bar button's words, which a narrow screen keeps for screen readers only. */
export const optional = (words) => h("span", { class: "optional" }, words);
export const aside = (...words) => h("p", { class: "soft small" }, words);
export const chip = (tone, ...children) => h("span", { class: `chip ${tone}` }, children);
export const notice = (tone, ...children) => h("div", { class: `notice ${tone}` }, children);
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);
export const options = (pairs) => pairs.map(([value, label]) => h("option", { value }, label));
