// A change to every team's kit is shown first, and can be undone.

import { openDialog } from "../common/dialogs.js";
import { fill, h, smallButton } from "../common/dom.js";
import { effects } from "../desk/share-tab.js";

/** send({preview}) gives the `results` for each team. `done` gets what the real one gave. */
export async function confirmForAll(title, send, done) {
  const { results } = await send({ preview: true });
  openDialog({
    title,
    wide: true,
    body: effects(results),
    confirm: "Send it",
    submit: async () => done(await send({ preview: false })),
  });
}

export function undoable(words, undo) {
  const onclick = async () => {
    await undo();
    fill(element, "Undone.");
  };
  const element = h(
    "div",
    { class: "notice good row" },
    h("span", { class: "grow" }, words),
    smallButton("Undo", onclick),
  );
  return element;
}
