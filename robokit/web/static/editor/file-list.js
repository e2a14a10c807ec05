// The kit's files by kind, and the dialogs that add, rename and delete them.

import { Refusal } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { aside, field, h, iconButton } from "../common/dom.js";
import { oneTabStop } from "../common/keys.js";
import { KINDS, PROCEDURES, baseOf, fileUrl, kindOf, pathFor, shortName } from "./paths.js";

const natural = new Intl.Collator("en", { numeric: true }).compare;

export const fileNavigation = () =>
  oneTabStop(
    h("nav", { class: "files", "aria-label": "Files" }),
    "button, summary",
    (items) => items.find((item) => item.matches("[aria-current]")) ?? items[0],
  );

/** The kit's own files, then those that it inherits, folded away. */
export function fileList({ paths, inherited, ...marks }, editor) {
  const buttons = (members) => members.sort(natural).map((path) => fileButton(path, marks, editor));
  const section = (title, tone, members, label, add) =>
    h(
      "div",
      { class: `file-kind ${tone}`, role: "group", "aria-label": title },
      h(
        "div",
        { class: "file-kind-name" },
        title,
        add && !editor.readOnly && iconButton(label, "add", add),
      ),
      buttons(members),
    );
  const ofKind = (members, kind) => members.filter((path) => kindOf(path) === kind);
  const python = paths.filter((path) => path === PROCEDURES.path);
  const others = ofKind(paths, undefined).filter((path) => path !== PROCEDURES.path);
  const addPython = () => create(editor, PROCEDURES.path, PROCEDURES.start);
  return [
    KINDS.map((kind) =>
      section(kind.title, kind.tone, ofKind(paths, kind), `New ${kind.noun}`, () =>
        askNew(editor, kind),
      ),
    ),
    section("Python", "step", python, "New Python file", !python.length && addPython),
    others.length > 0 && section("Other files", "neutral", others),
    inherited.length > 0 &&
      h(
        "div",
        { class: "file-kind inherited", role: "group", "aria-label": "Inherited files" },
        h("div", { class: "file-kind-name neutral" }, `From ${baseOf(inherited.at(-1))}`),
        KINDS.map((kind) => folded(kind, buttons(ofKind(inherited, kind)))),
        h("div", { class: "step" }, buttons(ofKind(inherited, undefined))),
      ),
  ];
}

const unfolded = new Set();

function folded({ title, tone }, files) {
  const open = unfolded.has(title) || files.some((file) => file.matches("[aria-current]"));
  const ontoggle = ({ target }) => (target.open ? unfolded.add(title) : unfolded.delete(title));
  const summary = h(
    "summary",
    { class: "file" },
    title,
    h("span", { class: "soft" }, files.length),
  );
  return h("details", { class: tone, open, ontoggle }, summary, h("div", {}, files));
}

function fileButton(path, { current, troubled }, editor) {
  return h(
    "button",
    {
      type: "button",
      class: "file",
      title: path,
      "aria-current": path === current && "true",
      onclick: () => editor.open(path),
    },
    h("bdi", {}, shortName(path)),
    troubled.includes(path) &&
      h("span", { class: "badge", role: "img", "aria-label": "needs attention" }, "!"),
  );
}

const nameBox = (attributes) =>
  h("input", {
    required: true,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });

export async function create(editor, path, text) {
  try {
    editor.update((await editor.api.put(fileUrl(path), { text, version: null })).kit);
  } catch (refusal) {
    throw refusal.status === 409
      ? new Refusal(`There is already a file called ${shortName(path)}.`)
      : refusal;
  }
  editor.open(path, 1);
}

function askNew(editor, kind) {
  const name = nameBox({ placeholder: `For example: ${kind.sample}` });
  const path = () => pathFor(kind, name.value);
  const advice =
    kind.ending === ".txt"
      ? "Rules use a list by its name in angle brackets, like <right>."
      : "Rule files run in the order of their names, so start with a number.";
  openDialog({
    title: `New ${kind.noun}`,
    body: [field("Name", name), aside(advice)],
    confirm: "Create",
    submit: () => create(editor, path(), path().endsWith(kind.ending) ? kind.start : ""),
  }).addEventListener("close", () => editor.file?.path === path() && editor.box.input.focus());
}

async function savedVersion(file) {
  await file.save();
  if (file.unsaved)
    throw new Refusal(file.error || "First choose which version of this file to keep.");
  return file.base.version;
}

export function askRename(editor, file) {
  const name = nameBox({ value: shortName(file.path) });
  const submit = async () => {
    const to = pathFor(kindOf(file.path), name.value);
    if (to === file.path) return;
    const answer = await editor.api.post("/api/rename", {
      path: file.path,
      to,
      version: await savedVersion(file),
    });
    editor.update(answer.kit);
    editor.open(answer.path);
  };
  openDialog({
    title: `Rename ${shortName(file.path)}`,
    body: field("New name", name),
    confirm: "Rename",
    submit,
  });
  name.select();
}

export function askDelete(editor, file) {
  const seen = savedVersion(file);
  seen.catch(() => {}); // Told when the student confirms.
  openDialog({
    title: `Delete ${shortName(file.path)}?`,
    body: h("p", {}, "You can bring it back from History."),
    confirm: "Delete",
    danger: true,
    submit: async () => {
      editor.update((await editor.api.delete(fileUrl(file.path), { version: await seen })).kit);
      editor.open();
    },
  });
}
