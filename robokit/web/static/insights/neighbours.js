// A word's nearest neighbours among sentence vectors.

import { aside, h, smallButton } from "../common/dom.js";
import { bars } from "./bars.js";
import { load } from "./loading.js";
import { vectorsNotice } from "./vectors.js";

const SCALE =
  "1 is the very same, and 0 is no connection. Single words are compared as orders: “go left”.";

export default {
  label: "Neighbours",
  mount(element, log) {
    const text = h("input", {
      class: "grow",
      required: true,
      maxlength: 200,
      placeholder: "left",
      "aria-label": "A word or a phrase",
      autocapitalize: "off",
    });
    const results = h("div", { class: "stack", role: "status" });
    const row = (near) => [
      smallButton(near.text, () => ((text.value = near.text), find()), { dir: "auto" }),
      Math.max(0, near.alike),
      near.alike.toFixed(2),
    ];
    const find = () =>
      load(
        results,
        () => log.get("neighbours", { text: text.value }),
        ({ neighbours }) => [bars(neighbours.map(row)), aside(SCALE)],
      );
    const refresh = () => (vectors.refresh(), text.value.trim() && find());
    const vectors = vectorsNotice(log, refresh);
    element.append(
      h(
        "p",
        {},
        "A vector places a word near others that are used in the same way. ",
        "Is that the same as meaning the same? Try “left”, then “turn left”.",
      ),
      h(
        "form",
        { class: "row", onsubmit: (event) => (event.preventDefault(), find()) },
        text,
        h("button", { class: "button primary" }, "Find neighbours"),
      ),
      vectors.element,
      results,
    );
    return refresh;
  },
};
