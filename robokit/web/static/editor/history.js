// Earlier versions of the kit's files: look at one, and bring it back.

import { openDialog } from "../common/dialogs.js";
import { aside, field, fill, h, options } from "../common/dom.js";
import { clock, day } from "../common/wording.js";
import { comparison } from "./conflict.js";

function label({ id, time, by, in_use }) {
  const when = `${day(time)}${clock(time, "medium")}, by ${by}`;
  const name = by === "start" ? "As it was at the start" : when;
  return [id, in_use ? `${name} · the robot uses this one` : name];
}

/** What a student most likely wants back: lost typing, what the robot runs, or the last but one. */
function likeliest(history, exists) {
  if (!exists || history.length < 2 || history[0].by.endsWith("(never saved)")) return 0;
  return Math.max(
    1,
    history.findIndex(({ in_use }) => in_use),
  );
}

/** Lists of files and of their versions, with the chosen version beneath. */
async function versionPicker(editor, wanted) {
  const { api, file } = editor;
  const { history: everything } = await api.get("/api/history");
  const paths = [
    ...new Set(
      [wanted, !editor.inherits(file?.path) && file, ...everything]
        .filter(Boolean)
        .map(({ path }) => path),
    ),
  ];
  const named = (path) => [path, editor.has(path) ? path : `${path} (deleted)`];
  const preview = h("div");
  const which = h("select", { onchange: () => listVersions() }, options(paths.map(named)));
  const versions = h("select", { size: 5, required: true, onchange: () => showVersion() });

  async function listVersions() {
    const history = everything.filter(({ path, deleted }) => path === which.value && !deleted);
    fill(versions, options(history.map(label)));
    const asked = history.findIndex(({ id }) => id === wanted?.id);
    versions.selectedIndex = asked < 0 ? likeliest(history, editor.has(which.value)) : asked;
    await showVersion();
  }

  async function showVersion() {
    const id = versions.value;
    if (!id) return fill(preview, h("p", { class: "empty" }, "There are no earlier versions yet."));
    const { path, text } = await api.get(`/api/history/${id}`);
    if (id === versions.value)
      fill(preview, comparison(text, path === file?.path ? file.text : text, "That version"));
  }

  await listVersions();
  return { fields: [field("File", which), field("Version", versions), preview], versions };
}

/** `wanted`, a version's {id, path}, is shown first. */
export async function showHistory(editor, wanted) {
  await editor.flush();
  const { fields, versions } = await versionPicker(editor, wanted);
  const comfort = "Nothing is lost: the version that you have now stays in History too.";
  openDialog({
    title: "History",
    body: [fields, aside(comfort)],
    wide: true,
    confirm: !editor.readOnly && "Bring back this version",
    submit: async () => {
      const { path, kit } = await editor.api.post(`/api/history/${versions.value}/restore`);
      editor.update(kit);
      editor.open(path);
    },
  });
}
