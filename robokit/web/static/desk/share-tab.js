// Send a word list or a rule file to every team: see its effect first, correct it, or recall it.

import { Api } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { aside, chip, field, fill, h, options, smallButton } from "../common/dom.js";
import { KINDS, fileUrl, kindOf, pathFor, shortName } from "../editor/paths.js";
import { actionForm, section, teamChooser } from "./parts.js";
import { steadyList } from "./steady-list.js";

const PUSH = "/api/desk/push";
const ADVICE =
  "You see what it would do to each team first. You can correct or recall it afterwards.";
const INSIST = "Even where it replaces a team’s own values or file, or breaks its examples";

export default {
  id: "share",
  label: "Send a file",
  icon: "send",
  wanted: (page) => page.isTeacher,
  mount(panel, page) {
    const results = h("div", { role: "status" }, effects([]));
    const listSent = async () => {
      const parcels = (await page.api.get(PUSH)).sent;
      sent.show(parcels.map((parcel) => ({ ...parcel, id: parcel.name || parcel.path })));
    };
    const report = (answer) => (fill(results, effects(answer.results)), listSent());
    const { form, copy } = sendForm(page, report);
    const sent = steadyList("Nothing sent yet.", (parcel) => [
      h("code", { class: "grow" }, parcel.id),
      !parcel.name &&
        kindOf(parcel.path) &&
        smallButton("Correct", () => copy(parcel, parcel.path)),
      smallButton("Recall", async () => report(await page.api.delete(PUSH, { name: parcel.id }))),
    ]);
    const history = [section("Sent", "", sent.list), section("What each team got", "", results)];
    panel.append(
      h(
        "div",
        { class: "columns" },
        section("Send a file to every team", ADVICE, copier(page, copy), form, arenaAdvice()),
        h("div", { class: "stack" }, history),
      ),
    );
    return { shown: listSent };
  },
};

function arenaAdvice() {
  const link = h("a", { href: "/?group=1", target: "_blank" }, "a team’s page");
  const words = ["To send an arena, draw it on ", link, " and choose File, Send to the class."];
  return aside(words);
}

function sendForm(page, report) {
  const exact = { required: true, autocapitalize: "off", spellcheck: "false" };
  const kind = h("select", {}, options(KINDS.map(({ noun }, index) => [index, noun])));
  const name = h("input", { ...exact, placeholder: KINDS[0].sample });
  const text = h("textarea", { ...exact, rows: 9, class: "source-text" });
  const insist = h("input", { type: "checkbox" });
  let correcting = null;
  const preview = async () => {
    const path = pathFor(KINDS[kind.value], name.value);
    const manner = { insist: insist.checked, careful: !insist.checked };
    const parcel = { path, text: text.value, afresh: path === correcting, ...manner };
    openDialog({
      title: `Send ${path}?`,
      wide: true,
      body: effects((await page.api.post(`${PUSH}?preview=1`, parcel)).results),
      confirm: "Send it",
      submit: async () => {
        report(await page.api.post(PUSH, parcel));
        [insist.checked, correcting] = [false, null];
      },
    });
  };
  const copy = (file, sentPath = null) => {
    correcting = sentPath;
    kind.value = KINDS.indexOf(kindOf(file.path));
    name.value = shortName(file.path);
    text.value = file.text;
  };
  const fields = [
    field("Kind", kind),
    field("Name", name),
    h("div", { class: "whole-row" }, field("Text", text)),
    h("label", { class: "whole-row row small" }, insist, h("span", { class: "grow" }, INSIST)),
  ];
  return { copy, form: actionForm("Send to every team", preview, fields) };
}

/** Teams with the same effect share a row, so that the odd one out is seen. */
export function effects(results) {
  const alike = new Map();
  for (const one of results) alike.set(one.note, [...(alike.get(one.note) ?? []), one]);
  const row = (teams) => {
    const [{ path, changes, note }] = teams;
    const mark = changes
      ? ["good", "Changes"]
      : path
        ? ["neutral", "No change"]
        : ["bad", "Skipped"];
    const names = h("strong", {}, teams.map(({ team }) => team).join(", "));
    const words = h("div", { class: "grow said" }, names, h("p", { class: "small" }, note));
    return h("li", { class: "row" }, words, chip(...mark));
  };
  return h(
    "ul",
    { class: "plain rows", "data-empty": "Nothing yet." },
    [...alike.values()].map(row),
  );
}

/** Two lists that pick one of a team's files, to start from. */
function copier(page, copy) {
  const listFiles = async () => {
    const kit = team.value ? await new Api(team.value).get("/api/kit") : { files: [] };
    fill(
      file,
      options([
        ["", "Choose…"],
        ...kit.files.filter(({ path }) => kindOf(path)).map(({ path }) => [path, path]),
      ]),
    );
    file.disabled = !team.value;
  };
  const team = teamChooser(page, [["", "None: I will type it"]], { onchange: listFiles });
  const file = h(
    "select",
    {
      disabled: true,
      onchange: async () => file.value && copy(await new Api(team.value).get(fileUrl(file.value))),
    },
    options([["", "Choose…"]]),
  );
  return h(
    "div",
    { class: "row" },
    field("Start from a team’s file", team),
    field("Their file", file),
  );
}
