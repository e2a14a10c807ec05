// A button that opens a list of actions. Unlike a <select>, it does nothing until one is pressed.

import { fill, h, icon, smallButton } from "./dom.js";
import { oneTabStop } from "./keys.js";

/** `actions()` gives, or promises, [label, action] pairs. */
export function menu(label, actions, attributes) {
  const list = oneTabStop(h("div", { role: "menu", hidden: true }), "button");
  const show = (wanted) => {
    list.hidden = !wanted;
    opener.setAttribute("aria-expanded", wanted);
  };
  const close = () => {
    opener.focus();
    show(false);
  };
  const item = ([words, action]) => {
    const choose = () => {
      close();
      return action();
    };
    return smallButton(words, choose, { role: "menuitem", dir: "auto" });
  };
  const open = async () => {
    fill(list, (await actions()).map(item));
    show(true);
    list.firstChild?.focus();
  };
  const opener = smallButton([label, icon("down")], () => (list.hidden ? open() : close()), {
    "aria-haspopup": "menu",
    "aria-expanded": "false",
    ...attributes,
  });
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "ArrowDown" || event.target !== opener) return;
    event.preventDefault();
    open();
  };
  const element = h("div", { class: "menu", onkeydown }, opener, list);
  for (const moved of ["pointerdown", "focusin"])
    addEventListener(moved, ({ target }) => element.contains(target) || show(false));
  return element;
}
