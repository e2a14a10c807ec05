// Teach the computer: label posts or mark their words, then train and score a model.

import { openDialog, toast } from "../common/dialogs.js";
import { button, field, fill, h, options } from "../common/dom.js";
import { menu } from "../common/menu.js";
import { load } from "./loading.js";
import { drawMarks, drawTagMarks } from "./marks.js";
import { drawCounts, drawQuestion } from "./question.js";
import { confirmForAll, undoable } from "./to-every-team.js";
import { vectorsNotice } from "./vectors.js";

const WELCOME =
  "No rules this time. Show the computer some posts, and it works out the rest. " +
  "A classifier gives a whole post a label. A tagger finds the words that you would have marked.";

export default {
  label: "Teach",
  mount(element, log) {
    const [body, vectors] = [h("div", { class: "stack" }), vectorsNotice(log, () => refresh())];
    // A bench outlasts a look at another tab, and so do its scores.
    const benches = new Map();
    let chosen;
    const choose = (name) => ((chosen = name), refresh());
    const draw = ({ classifiers }) => {
      for (const name of benches.keys()) if (!classifiers.includes(name)) benches.delete(name);
      if (!classifiers.includes(chosen)) chosen = classifiers.at(-1);
      const makers = ["classifier", "tagger"].map((kind, at) =>
        button(`New ${kind}`, () => askForNew(log, kind, choose), {
          kind: chosen ? "small" : at ? "" : "primary",
          picture: "add",
        }),
      );
      if (!chosen) return [h("p", {}, WELCOME), h("div", { class: "row" }, makers)];
      if (!benches.has(chosen)) benches.set(chosen, new Bench(log, chosen, refresh));
      const bench = benches.get(chosen);
      const chooser = h(
        "select",
        { "aria-label": "Model", onchange: () => choose(chooser.value) },
        options(classifiers.map((name) => [name, name])),
      );
      chooser.value = chosen;
      bench.ask();
      return [h("div", { class: "row" }, chooser, bench.menu, makers), bench.element];
    };
    const refresh = () => (vectors.refresh(), load(body, () => log.get("classifiers"), draw));
    element.append(body, vectors.element);
    log.onPosts(element, () => benches.get(chosen)?.hearOfPosts());
    return refresh;
  },
};

const input = (placeholder) => h("input", { required: true, placeholder, autocapitalize: "off" });
const LABELS = "Labels, with commas between them";

function askForNew(log, kind, choose) {
  const tagger = kind === "tagger";
  const [name, labels] = (tagger ? ["names", "place, food"] : ["mood", "happy, grumpy"]).map(input);
  openDialog({
    title: `New ${kind}`,
    body: [field("Name", name), field(LABELS, labels)],
    confirm: "Start labelling",
    submit: async () =>
      choose(
        (await log.post("classifiers", { name: name.value, labels: labels.value, tagger })).name,
      ),
  });
}

class Bench {
  #question = h("div", { class: "question stack", role: "status", tabindex: -1 });
  #marks = h("div", { class: "stack" });
  #isTest = h("input", { type: "checkbox", onchange: () => this.#keepForTest() });
  #labels = [];
  #isAsking = false;
  #asked;

  constructor(log, name, onchanged) {
    Object.assign(this, { log, name, onchanged, path: `classifiers/${encodeURIComponent(name)}` });
    this.menu = menu("Change", () => this.#changes(), { kind: "small" });
    this.element = h(
      "div",
      { class: "stack" },
      this.#question,
      h(
        "div",
        { class: "row" },
        button("Train and score", () => this.#train(), { kind: "primary" }),
        h("label", { class: "row" }, this.#isTest, "Keep the next posts for the test"),
      ),
      this.#marks,
    );
  }

  /** Fetch the next question, once any `change` to the labels is made. */
  ask(change) {
    const next = async () => {
      await change?.().catch(({ message }) => toast(message, "bad"));
      return this.log.get(`${this.path}/next`);
    };
    return (this.#asked = load(this.#question, next, (question) => {
      this.#isTest.checked = question.is_testing;
      this.#isAsking = Boolean(question.post);
      this.#labels = question.labels.map(({ label }) => label);
      return drawQuestion(question, (action, body) => this.#act(action, body));
    }));
  }

  /** A post that is being labelled stays where it is, and only the counts change. */
  async hearOfPosts() {
    await this.#asked;
    if (this.#question.ariaBusy) return;
    if (!this.#isAsking) return this.ask();
    const counts = this.#question.querySelector(".counts");
    // If this fails the counts are only late: the next answer brings them.
    const question = await this.log.get(`${this.path}/next`).catch(() => null);
    if (counts && question) fill(counts, drawCounts(question));
  }

  async #act(action, body) {
    // A second click on the same question must not answer it again, or undo twice.
    if (this.#question.ariaBusy) return;
    const test = this.#isTest.checked;
    await this.ask(() => this.log.post(`${this.path}/${action}`, { ...body, test }));
    this.#question.focus();
  }

  #keepForTest() {
    const on = this.#isTest.checked;
    this.ask(() => this.log.post(`${this.path}/testing`, { on }));
  }

  #changes() {
    const { log, name, path } = this;
    const ask = (title, body, confirm, action) => () =>
      openDialog({
        title,
        body,
        confirm,
        danger: confirm === "Remove",
        submit: async () => (await action(), this.onchanged()),
      });
    const more = input("sleepy");
    const words = (text) => h("p", {}, text);
    return [
      [
        "Add labels",
        ask("Add labels", field(LABELS, more), "Add", () =>
          log.post("classifiers", { name, labels: more.value }),
        ),
      ],
      ...this.#labels.map((label) => [
        `Remove the label “${label}”`,
        ask(
          `Remove “${label}”?`,
          words("Every answer with this label is forgotten."),
          "Remove",
          () => log.delete(`${path}/labels`, { label }),
        ),
      ]),
      [
        `Remove “${name}” altogether`,
        ask(
          `Remove “${name}”?`,
          words("All its answers are forgotten. A copy that is saved in a kit stays there."),
          "Remove",
          () => log.delete(path),
        ),
      ],
    ];
  }

  #train() {
    const saving = h("div", { class: "stack" });
    const label = this.log.isClass ? "Give it to every team" : "Save it in our kit";
    const save = () => this.#save(saving);
    fill(saving, h("div", {}, button(label, save, { picture: "download" })));
    return load(
      this.#marks,
      () => this.log.post(`${this.path}/train`, {}),
      (result) => [(result.by_label ? drawTagMarks : drawMarks)(result), saving],
    );
  }

  async #save(element) {
    const { log } = this;
    const send = (how) => log.post(`${this.path}/train`, { save: true, ...how });
    const saved = (result) => {
      toast(`Saved as ${result.file}.`);
      const recall = () => log.recall(result.file);
      fill(element, log.isClass && undoable("Given to the teams.", recall), sampleRule(result));
    };
    if (log.isClass) await confirmForAll(`Give “${this.name}” to every team?`, send, saved);
    else saved(await send());
  }
}

function sampleRule({ file, labels, by_label: isTagger }) {
  const model = file.slice("models/".length, -".json".length);
  const name = `${model}_${labels.at(-1).replace(/[\s-]/g, "_")}`;
  const [words, rule] = isTagger
    ? [
        "Rules can now match what it finds, just as they match a list:",
        `- when: find <${name} as found>\n  do: say(found)`,
      ]
    : [
        "Rules can now match its verdict. This one, in the last rule file, acts when it is at least 60% sure and the post has no order:",
        `- when: <not (<any>* <Command>)> <${name} as sure>\n  if: sure >= 0.6\n  do: spin()`,
      ];
  return h("div", { class: "notice good stack tight" }, h("p", {}, words), h("pre", {}, rule));
}
