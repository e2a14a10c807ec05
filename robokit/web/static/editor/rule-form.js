// The form that makes a rule from an example post, and shows the YAML that it writes.

import { openDialog } from "../common/dialogs.js";
import { field, fill, h, notice, options } from "../common/dom.js";
import { colouredText } from "./code-box.js";
import { shortName } from "./paths.js";
import { StepChoices } from "./step-choices.js";
import { WordChoices } from "./word-choices.js";

const SETTLE_MS = 250;

export async function askRule(editor, post = "") {
  await editor.flush();
  const form = new RuleForm(editor, post);
  await form.read();
  openDialog({
    title: "Make a rule",
    body: form.element,
    wide: true,
    confirm: "Add the rule",
    submit: () => form.add(),
  }).addEventListener("close", () => form.close());
}

class RuleForm {
  #post = h("input", {
    required: true,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
  });
  #file = h("select", { onchange: () => this.#previewSoon() });
  #words = new WordChoices(() => this.#wordsChanged());
  #steps = new StepChoices(() => this.#previewSoon());
  #yaml = h("pre", { class: "rule-yaml", role: "group", "aria-label": "The YAML that it writes" });
  #verdict = h("div", { class: "stack tight", role: "status" });
  #reading = Promise.resolve();
  #readTimer;
  #previewTimer;
  #added;
  #beside;

  constructor(editor, post) {
    this.editor = editor;
    // With no post, the form was opened from the heading of a file.
    this.#beside = post ? undefined : editor.file?.path;
    Object.assign(this.#post, { value: post, placeholder: "For example: go to the pond" });
    this.#post.addEventListener("input", () => {
      clearTimeout(this.#readTimer);
      this.#readTimer = setTimeout(() => this.read(), SETTLE_MS);
    });
    const part = (legend, body) => h("fieldset", {}, h("legend", {}, legend), body);
    this.element = h(
      "div",
      { class: "rule-form" },
      h(
        "div",
        { class: "stack" },
        field("Example post", this.#post),
        part("What each word stands for", this.#words.element),
        part("What the robot does", this.#steps.element),
      ),
      h("div", { class: "stack tight" }, field("Rule file", this.#file), this.#yaml, this.#verdict),
      editor.fromSheet.length > 0 &&
        h(
          "aside",
          { class: "sheet small", tabindex: 0, "aria-label": "From the sheet" },
          editor.fromSheet,
        ),
    );
  }

  /** Cut the example into words, and find their lists. */
  read() {
    const post = this.#post.value.trim();
    return (this.#reading = this.editor.api.post("/api/rules/choices", { post }).then(
      ({ words, steps, things, path }) => {
        if (post !== this.#post.value.trim()) return;
        if (!this.#file.length) this.#offerFiles(path);
        this.#words.show(post, words);
        this.#steps.offer(steps, things);
        this.#wordsChanged();
      },
      (refusal) => fill(this.#verdict, notice("bad small", refusal.message)),
    ));
  }

  #offerFiles(usual) {
    const own = this.editor.kit.files.map(({ path }) => path);
    const paths = new Set([usual, ...own.filter((path) => /^rules\/.*\.ya?ml$/i.test(path))]);
    fill(this.#file, options([...paths].map((path) => [path, shortName(path)])));
    if (paths.has(this.#beside)) this.#file.value = this.#beside;
  }

  #wordsChanged() {
    this.#steps.useParts(this.#words.parts());
    this.#previewSoon();
  }

  #draft() {
    const { post } = this.#words;
    return { post, parts: this.#words.parts(), calls: this.#steps.calls(), path: this.#file.value };
  }

  #previewSoon() {
    clearTimeout(this.#previewTimer);
    this.#previewTimer = setTimeout(() => this.#preview(), SETTLE_MS);
  }

  async #preview() {
    const draft = this.#draft();
    const show = (yaml, ...verdict) => {
      if (JSON.stringify(draft) !== JSON.stringify(this.#draft())) return;
      fill(this.#yaml, yaml);
      fill(this.#verdict, verdict);
    };
    if (!draft.post) return show("");
    try {
      const { yaml, spans, faults } = await this.editor.api.post("/api/rules/preview", draft);
      const lists = draft.parts.filter(({ role }) => role === "new list");
      show(
        colouredText(yaml, spans),
        faults.slice(0, 3).map((fault) => notice("warn small", fault)),
        !faults.length && notice("good small", "The example works."),
        lists.map(({ name, text }) =>
          notice("list small", `“${text}” goes in the list <${name}>. Add more words to it later.`),
        ),
      );
    } catch (refusal) {
      show("", notice("neutral small", refusal.message));
    }
  }

  async add() {
    // Enter may have come before the last letters were read.
    await (this.#words.post === this.#post.value.trim() ? this.#reading : this.read());
    this.#added = await this.editor.api.post("/api/rules", this.#draft());
    this.editor.update(this.#added.kit);
  }

  close() {
    clearTimeout(this.#readTimer);
    clearTimeout(this.#previewTimer);
    if (this.#added) this.editor.goTo(this.#added.path, this.#added.line);
  }
}
