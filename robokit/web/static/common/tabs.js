// A row of tabs, each a module: {id, label, icon, wanted?(page), mount(panel, page, tab)}.

import { h, icon, setText } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  #tabs = new Map();

  constructor(container, modules, page) {
    this.container = container;
    const row = h("div", {
      class: "tabs",
      role: "tablist",
      onkeydown: (event) => this.#step(event),
    });
    container.append(row);
    for (const module of modules.filter(({ wanted }) => wanted?.(page) ?? true)) {
      const { id } = module;
      const badge = h("span", { class: "badge" });
      const handle = h(
        "button",
        {
          type: "button",
          role: "tab",
          id: `tab-${id}`,
          "aria-controls": `panel-${id}`,
          onclick: () => this.show(id),
        },
        icon(module.icon),
        module.label,
        badge,
      );
      const panel = h("div", {
        class: "panel",
        role: "tabpanel",
        id: `panel-${id}`,
        "aria-labelledby": `tab-${id}`,
      });
      row.append(handle);
      container.append(panel);
      const hooks = module.mount(panel, page, {
        badge: (number) => setText(badge, String(number || "")),
      });
      this.#tabs.set(id, { handle, panel, hooks });
    }
    const remembered = sessionStorage.getItem(`tab ${location.pathname}`);
    this.show(this.#tabs.has(remembered) ? remembered : [...this.#tabs.keys()][0]);
  }

  show(chosen) {
    this.current = this.container.dataset.tab = chosen;
    sessionStorage.setItem(`tab ${location.pathname}`, chosen);
    for (const [id, { handle, panel }] of this.#tabs) {
      handle.setAttribute("aria-selected", id === chosen);
      handle.tabIndex = id === chosen ? 0 : -1;
      panel.hidden = id !== chosen;
    }
    this.#tabs.get(chosen).hooks?.shown?.();
  }

  #step({ key }) {
    if (!(key in ARROWS)) return;
    const ids = [...this.#tabs.keys()];
    this.show(ids.at((ids.indexOf(this.current) + ARROWS[key]) % ids.length));
    this.#tabs.get(this.current).handle.focus();
  }
}
