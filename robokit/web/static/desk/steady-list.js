// A list that is safe to click on while it changes: no row ever slides under the pointer.

import { fill, h, keyedList } from "../common/dom.js";

const SETTLE_MS = 700;
const settling = new WeakMap();

/**
 * draw(item) gives a row's children. While the pointer is in the list, a row that goes leaves
 * a gap and new ones join the end. A finger gives no such warning, so a row that has just moved
 * also takes no clicks. A `lively` list, whose buttons decide nothing, rests only under a button.
 */
export function steadyList(whenEmpty, draw, { lively = false } = {}) {
  const list = h("ul", { class: `plain rows ${lively ? "" : "steady"}`, "data-empty": whenEmpty });
  const showRows = keyedList(list, (item) => row(item, draw));
  let [wanted, shown, pointing] = [[], [], false];

  function show(items = wanted) {
    wanted = items;
    const before = String(shown.map(({ id }) => id));
    shown = pointing ? inPlace(shown, wanted) : wanted;
    if (before === String(shown.map(({ id }) => id))) showRows(shown);
    else settlingWhatMoves(() => showRows(shown));
  }
  const point = (now) => now !== pointing && ((pointing = now), show());
  list.addEventListener("pointerover", ({ target }) =>
    point(!lively || !!target.closest("button")),
  );
  list.addEventListener("pointerleave", () => point(false));
  return { list, show };
}

function row(first, draw) {
  const element = h("li", { class: "row" });
  let drawn;
  const update = (item) => {
    if (drawn === (drawn = JSON.stringify(item))) return;
    element.style.height = item.gone ? `${element.getBoundingClientRect().height}px` : "";
    fill(element, item.gone ? h("span", { class: "soft small" }, "Dealt with.") : draw(item));
  };
  update(first);
  return { element, update };
}

function inPlace(shown, wanted) {
  const unseen = new Map(wanted.map((item) => [item.id, item]));
  const kept = shown.map(({ id }) => unseen.get(id) ?? { id, gone: true });
  for (const { id } of shown) unseen.delete(id);
  const all = [...kept, ...unseen.values()];
  return all.slice(0, all.findLastIndex(({ gone }) => !gone) + 1);
}

/** Every steady row is measured, since a list that grows pushes those beneath it. */
function settlingWhatMoves(change) {
  const tops = () =>
    new Map(
      [...document.querySelectorAll(".steady > li")].map((li) => [
        li,
        li.getBoundingClientRect().top,
      ]),
    );
  const before = tops();
  change();
  for (const [li, top] of tops()) {
    if (top === before.get(li) || !li.offsetParent) continue;
    const rest = (value) => li.querySelectorAll("button").forEach((b) => (b.ariaDisabled = value));
    rest("true");
    clearTimeout(settling.get(li));
    settling.set(li, setTimeout(rest, SETTLE_MS, null));
  }
}
