// Posts to try: the kit's own examples, about one row at a time.

import { button, byId, h, redraw } from "../common/dom.js";
import { oneTabStop } from "../common/keys.js";

const ROW_CHARACTERS = 70;
const CHIP_CHARACTERS = 4;

export function mountSuggestions(page) {
  const row = oneTabStop(byId("suggestions"), "button");
  let turn = 0;
  const more = () => {
    turn += 1;
    draw();
    row.lastChild.focus();
  };
  const idea = (text) => button(text, () => page.post(text), { kind: "idea", dir: "auto" });
  function draw() {
    const rows = inRows(page.live.latest.kit.suggestions);
    redraw(
      row,
      [rows, turn],
      () =>
        rows.length > 0 && [
          h("span", { class: "soft" }, "Try"),
          rows[turn % rows.length].map(idea),
          rows.length > 1 &&
            button("More", more, {
              kind: "quiet",
              "aria-label": "More ideas",
              "data-repeats": true,
            }),
        ],
    );
  }
  page.live.on("kit", draw);
}

function inRows(texts) {
  const rows = [];
  let room = 0;
  for (const text of texts) {
    room -= text.length + CHIP_CHARACTERS;
    if (room < 0) {
      rows.push([]);
      room = ROW_CHARACTERS - text.length - CHIP_CHARACTERS;
    }
    rows.at(-1).push(text);
  }
  return rows;
}
