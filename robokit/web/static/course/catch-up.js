// Catching up: the dialog that asks for it, and the note that tells the team what changed.

import { openDialog, toast } from "../common/dialogs.js";
import { aside, field, h, options } from "../common/dom.js";
import { count } from "../common/wording.js";

/** `teams` has the `api` and the `team` name of each kit. */
export function askCatchUp({ teams, lessons, name, who, before }) {
  const doing = h("p", { role: "status" });
  const chooser = h(
    "select",
    {},
    options(lessons.map((lesson) => [lesson.name, `${lesson.label}: ${lesson.title}`])),
  );
  chooser.value = name;
  const dialog = openDialog({
    title: `Catch ${who} up`,
    body: [
      field("To the start of", chooser),
      aside(
        "This adds only what the kit lacks from the earlier lessons. An entry or a rule that gets in the way becomes a comment, and the rest goes on working. The team is told what changed.",
      ),
      doing,
    ],
    confirm: "Catch up",
    async submit() {
      await before?.();
      const route = `/api/course/${encodeURIComponent(chooser.value)}/catch-up`;
      const refusals = [];
      let files = 0;
      // One at a time, so that the room's robots keep their share of the computer.
      for (const { api, team } of teams) {
        if (!dialog.open) return;
        doing.textContent = team ? `Catching up the ${team}…` : "Catching up…";
        await api.post(route).then(
          ({ changed }) => (files += changed.length),
          ({ message }) => refusals.push(team ? `${team}: ${message}` : message),
        );
      }
      doing.textContent = "";
      if (refusals.length) throw new Error(refusals.join(" "));
      toast(files ? `Caught up: ${count(files, "file")} changed.` : "No file needed to change.");
    },
  });
}

export const listChanges = ({ changes }) =>
  h(
    "ul",
    { class: "small" },
    changes.map((change) => h("li", { dir: "auto" }, change)),
  );
