// The kit editor: the list of files, one file's text, and what is wrong with it.

import {
  button,
  chip,
  fill,
  h,
  iconButton,
  notice,
  redraw,
  setText,
  smallButton,
} from "../common/dom.js";
import { CodeBox } from "./code-box.js";
import { conflict } from "./conflict.js";
import { Drafts } from "./drafts.js";
import { askDelete, askRename, fileList, fileNavigation } from "./file-list.js";
import { examplesChip, findings, lineMarks } from "./findings.js";
import { showHistory } from "./history.js";
import { WAY_OUT } from "./indenter.js";
import { deletedNotice, inheritedNotice, replacedNotice, unseenReplacements } from "./news.js";
import { OpenFile } from "./open-file.js";
import { kindOf, listPath, renames, tipFor } from "./paths.js";
import { askRule } from "./rule-form.js";

const CHECK_AFTER_MS = 250;

export class Editor {
  /** The OpenFile on show. */
  file = null;
  /** Elements of the open lesson's sheet, which the rule form keeps in view. */
  fromSheet = [];
  box = new CodeBox((text) => this.#typed(text));
  #files = new Map();
  #report = null;
  #checkTimer;
  #checking = false;
  #pinned = null;
  #parts = {
    list: fileNavigation(),
    name: h("h2", { class: "file-name grow", dir: "auto" }),
    tools: h("div", { class: "row" }),
    conflict: h("div", { role: "alert" }),
    news: h("div", { class: "stack tight", role: "status" }),
    pinned: h("div", { class: "pinned" }),
    findings: h("div", { class: "findings stack tight", role: "status" }),
    state: h("div", { class: "row editor-state" }),
  };

  /**
   * `identity` names the kit, so that unsaved typing comes back only to the same one. `reveal`
   * brings the editor into view.
   */
  constructor(container, { api, identity, kit, readOnly = false, offersForm = false, reveal }) {
    Object.assign(this, { api, kit, readOnly, offersForm, reveal, drafts: new Drafts(identity) });
    const { list, name, tools, conflict, news, pinned, findings, state } = this.#parts;
    const pane = h(
      "div",
      { class: "editor-pane" },
      h("div", { class: "row" }, name, tools),
      conflict,
      news,
      pinned,
      this.box.element,
      findings,
      state,
    );
    container.append(
      h(
        "div",
        { class: "editor", onkeydown: (event) => this.#key(event) },
        h("div", { class: "editor-grid" }, list, pane),
      ),
    );
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener(
      "beforeunload",
      (event) => [...this.#files.values()].some(({ safe }) => !safe) && event.preventDefault(),
    );
    const drafts = this.drafts.paths();
    for (const path of drafts) this.#fileAt(path);
    const last = sessionStorage.getItem(this.drafts.prefix);
    this.open(drafts[0] ?? (this.has(last) ? last : undefined));
  }

  has(path) {
    return this.#listed(path) !== undefined;
  }

  /** Whether a file belongs to the kit that this one extends, and so can only be read. */
  inherits(path) {
    return this.kit.inherited.some((file) => file.path === path);
  }

  #listed(path) {
    return [...this.kit.files, ...this.kit.inherited].find((file) => file.path === path);
  }

  /** For `explanation`: each gives a function that shows a rule or a list, if the kit has it. */
  openers = {
    rule: (path, line = 1) => this.has(path) && (() => this.goTo(path, line)),
    list: (name) => this.openers.rule(listPath([...this.kit.files, ...this.kit.inherited], name)),
  };

  goTo(path, line) {
    this.reveal?.();
    return this.open(path, line);
  }

  /** Keep an element in view above a file's text, to copy from. With no arguments, take it away. */
  pin(path, element) {
    this.#pinned = element ? { path, element } : null;
    this.#draw();
  }

  /** Take in the server's latest news of the kit. */
  update(kit) {
    if (kit.revision < this.kit.revision) return;
    for (const [path, to] of renames(this.kit.files, kit.files)) this.#move(path, to);
    this.kit = kit;
    for (const file of this.#files.values())
      if (file === this.file || file.unsaved) this.#refresh(file);
    this.#checkSoon();
    this.#draw();
  }

  async open(path = this.#firstPath(), line = undefined) {
    this.file?.save();
    const file = path ? this.#fileAt(path) : null;
    if (file !== this.file) this.#report = null;
    this.file = file;
    this.#draw();
    if (!file) return;
    sessionStorage.setItem(this.drafts.prefix, path);
    await this.#refresh(file);
    if (file !== this.file) return;
    this.#parts.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    if (line !== undefined) this.box.goTo(line);
    this.#check();
  }

  /** Save all typing now. */
  flush() {
    return Promise.all(
      [...this.#files.values()].filter(({ unsaved }) => unsaved).map((file) => file.save()),
    );
  }

  #firstPath() {
    return (
      this.kit.files.find(({ path }) => path.startsWith("rules/")) ??
      this.kit.files.find(({ path }) => kindOf(path))
    )?.path;
  }

  #fileAt(path) {
    if (!this.#files.has(path)) {
      const { api, drafts } = this;
      this.#files.set(
        path,
        new OpenFile(path, {
          api,
          drafts,
          onChange: () => this.#draw(),
          onKit: (kit) => this.update(kit),
        }),
      );
    }
    return this.#files.get(path);
  }

  #refresh(file) {
    return file.refresh(this.#listed(file.path)?.version ?? null);
  }

  #move(path, to) {
    const file = this.#files.get(path);
    if (!file || this.#files.get(to)?.unsaved) return;
    this.#files.delete(path);
    this.#files.set(to, file);
    file.moveTo(to);
    if (file === this.file) sessionStorage.setItem(this.drafts.prefix, to);
  }

  #typed(text) {
    this.file.edit(text);
    this.#checkSoon();
  }

  #key(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.flush();
  }

  #checkSoon() {
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_AFTER_MS);
  }

  async #check() {
    const { file } = this;
    if (file?.text == null) return;
    if (this.#checking) return this.#checkSoon();
    const { path, text } = file;
    this.#checking = true;
    // If this fails the marks are only late: a save, or a reconnection, checks again.
    const report = await this.api.post("/api/check", { path, text }).catch(() => null);
    this.#checking = false;
    if (!report || file !== this.file) return;
    this.#report = { problems: report.problems, examples: report.examples };
    this.box.decorate(text, report.spans, lineMarks(path, report));
    this.#draw();
  }

  #draw() {
    const { file, kit, box } = this;
    const parts = this.#parts;
    const report = this.#report ?? { problems: kit.problems, examples: [] };
    const stuck = [...this.#files.values()]
      .filter(({ theirs, error, unsaved }) => theirs || (error && unsaved))
      .map(({ path }) => path);
    const paths = [...new Set([...kit.files.map(({ path }) => path), ...stuck])];
    const troubled = [...stuck, ...report.problems.map((problem) => problem.file)];
    const inherited = kit.inherited.map(({ path }) => path);
    redraw(parts.list, { paths, inherited, current: file?.path, troubled }, (data) =>
      fileList(data, this),
    );
    const borrowed = this.inherits(file?.path);
    setText(parts.name, file?.path ?? "No files yet");
    redraw(parts.tools, [file?.path, this.has(file?.path)], () => this.#tools());
    const pinned = this.#pinned?.path === file?.path ? this.#pinned?.element : undefined;
    if (pinned !== parts.pinned.children[0]) fill(parts.pinned, pinned);
    box.show(file);
    box.input.readOnly = this.readOnly || borrowed || file?.text == null;
    box.input.placeholder = tipFor(file?.path ?? "");
    redraw(
      parts.conflict,
      file?.theirs && [file.theirs, file.text],
      (clash) => clash && conflict(file),
    );
    // A deleted file stays on show, or the next keys would land in some other file.
    const gone = file?.text === null && !this.has(file.path) && file.path;
    redraw(parts.news, [unseenReplacements(this), gone, borrowed && file.path], ([replaced]) => [
      gone && deletedNotice(this),
      borrowed && inheritedNotice(file.path, this),
      replaced.map((version) => replacedNotice(version, this, () => this.#draw())),
    ]);
    redraw(parts.findings, [report, file?.error], () => [
      file?.error &&
        notice("bad small", file.unsaved && "Not saved yet, but your typing is kept. ", file.error),
      findings(report, this),
    ]);
    redraw(
      parts.state,
      [file?.path, box.input.readOnly, this.#saveState(), kit.examples, kit.first_miss],
      () => [
        chip(...this.#saveState()),
        kit.live && examplesChip(kit, this),
        file &&
          !box.input.readOnly &&
          h("span", { class: "soft small" }, tipFor(file.path), box.indenter.unit && ` ${WAY_OUT}`),
      ],
    );
  }

  #saveState() {
    const { file, kit } = this;
    if (file?.unsaved)
      return file.theirs || file.error ? ["bad", "Not saved"] : ["neutral", "Saving…"];
    return kit.live
      ? ["good", "Saved and live"]
      : ["warn", "Saved. The robot still uses your last working kit."];
  }

  #tools() {
    const { file } = this;
    const own = !this.readOnly && this.has(file?.path) && !this.inherits(file.path);
    return [
      this.offersForm && smallButton("Make a rule", () => askRule(this), { picture: "add" }),
      button("History", () => showHistory(this), { kind: "small quiet", picture: "clock" }),
      own && kindOf(file.path) && iconButton("Rename", "pencil", () => askRename(this, file)),
      own && iconButton("Delete", "bin", () => askDelete(this, file)),
    ];
  }
}
