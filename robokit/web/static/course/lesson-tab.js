// The student's Lesson tab: the sheet, its hints, and the check. The whole group shares one place.

import { toast } from "../common/dialogs.js";
import { button, fill, h, notice, options, redraw, smallButton } from "../common/dom.js";
import { askCatchUp, listChanges } from "./catch-up.js";
import { drawMiss, drawResult } from "./result.js";
import { addBoxes, drawSheet, tablesForForm } from "./sheet.js";
import { Writing } from "./writing.js";

export default {
  id: "lesson",
  label: "Lesson",
  icon: "book",
  mount(panel, page, handle) {
    const tab = new LessonTab(panel, page);
    let told = null;
    page.live.on("status", ({ progress: { last_catch_up: note } }) => {
      const isNews = Boolean(note && !note.is_read);
      handle.badge(Number(isNews));
      if (isNews && told !== (told = note.time))
        toast("Your kit has been caught up. The Lesson tab says what changed.", "warn");
    });
    return { shown: () => tab.shown() };
  },
};

class LessonTab {
  #chooser = h("select", {
    class: "grow",
    "aria-label": "Lesson",
    onchange: () => this.#open(this.#chooser.value),
  });
  #checkButton = button("Check our kit", () => this.#check(), { kind: "primary", hidden: true });
  #notices = h("div", { class: "stack tight" });
  #result = h("div", { class: "lesson-result", role: "status" });
  #text = h("div");
  #hints = h("div", { class: "stack tight" });
  #course = null;
  #sheet = null;
  #writing = null;
  #scrolled = 0;
  #loads = 0;

  constructor(panel, page) {
    Object.assign(this, { panel, page, readOnly: page.status.viewer === "helper" });
    const bar = h("div", { class: "lesson-bar row" }, this.#chooser, this.#checkButton);
    panel.append(
      h(
        "div",
        { class: "lesson stack" },
        bar,
        this.#notices,
        this.#result,
        this.#text,
        this.#hints,
      ),
    );
    // A hidden panel forgets how far it was scrolled, and students switch tabs all the time.
    panel.addEventListener("scroll", () => panel.hidden || (this.#scrolled = panel.scrollTop));
    let seen = JSON.stringify(page.status.progress);
    page.live.on("status", async ({ progress }) => {
      if (seen === (seen = JSON.stringify(progress)) || !this.#course) return;
      await this.#load();
    });
    page.live.on("arena", () => this.#sheet && this.#drawNotices());
  }

  get #progress() {
    return { passed: [], ...this.page.status.progress };
  }

  async shown() {
    this.panel.scrollTop = this.#scrolled;
    this.#course ??= await this.page.api.get("/api/course");
    if (!this.#sheet) await this.#load();
  }

  async #open(name) {
    if (!this.readOnly) await this.page.api.post(this.#route("open", name));
    await this.#load(name);
  }

  #route(action, name = this.#sheet.name) {
    return ["/api/course", encodeURIComponent(name), action].filter(Boolean).join("/");
  }

  async #load(wanted = this.#progress.lesson) {
    const { lessons } = this.#course;
    const { name } = lessons.find((lesson) => lesson.name === wanted) ?? lessons[0];
    const tick = (lesson) => (this.#progress.passed.includes(lesson.name) ? " ✓" : "");
    fill(
      this.#chooser,
      options(
        lessons.map((lesson) => [lesson.name, `${lesson.label}: ${lesson.title}${tick(lesson)}`]),
      ),
    );
    this.#chooser.value = name;
    const turn = ++this.#loads;
    const sheet = await this.page.api.get(this.#route("", name));
    if (turn !== this.#loads) return;
    if (name !== this.#sheet?.name) {
      fill(this.#result);
      this.panel.scrollTop = this.#scrolled = 0;
    }
    this.#sheet = sheet;
    this.#checkButton.hidden = !sheet.goal || this.readOnly;
    redraw(this.#text, [name, sheet.html, sheet.goal], () => this.#drawSheet());
    this.#writing.show(sheet.written);
    redraw(this.#hints, [name, sheet.hints], () => this.#drawHints());
    this.#drawNotices();
  }

  #drawSheet() {
    const { name, html, goal } = this.#sheet;
    const { api, status } = this.page;
    this.page.editor.fromSheet = tablesForForm(html);
    const sheet = html ? drawSheet(html, this.page) : h("p", {}, goal);
    this.#writing = new Writing(
      addBoxes(sheet, this.readOnly),
      (blanks) => api.post(this.#route("write", name), { blanks }),
      `sheet ${status.identity} ${name}`,
    );
    return sheet;
  }

  #drawCatchUp(note) {
    const read = () => this.page.api.post(this.#route("catch-up/read"));
    return notice(
      "warn",
      h("strong", {}, "Your kit has been caught up. Everything else in it is as you left it."),
      listChanges(note),
      !this.readOnly && smallButton("Got it", read),
    );
  }

  #drawNotices() {
    const { name, arena } = this.#sheet;
    const { live, status } = this.page;
    const elsewhere =
      arena &&
      status.mode === "own" &&
      live.latest.robot?.robot.kind === "sim" &&
      live.latest.arena?.arena.title !== arena;
    const { last_catch_up: note, finale } = this.#progress;
    redraw(this.#notices, [name, elsewhere, note, finale], () => [
      finale?.post && drawFinale(finale, this.page),
      note && !note.is_read && this.#drawCatchUp(note),
      this.#course.ready_made && readyMade(status.solo),
      elsewhere &&
        !this.readOnly &&
        h(
          "p",
          {},
          smallButton(`Use this lesson’s arena: ${arena}`, () => this.#open(name)),
        ),
    ]);
  }

  #drawHints() {
    const { name, hints, hints_left: left } = this.#sheet;
    const { page } = this;
    const mayCatchUp =
      (page.status.solo || page.status.viewer === "teacher") && !this.#course.ready_made;
    const takeHint = () => page.api.post(this.#route(`hint/${hints.length + 1}`));
    const catchUp = () =>
      askCatchUp({
        teams: [{ api: page.api }],
        lessons: this.#course.lessons,
        name,
        who: "this kit",
        before: () => page.editor.flush(),
      });
    return [
      hints.map((html, index) =>
        notice("warn", h("strong", {}, `Hint ${index + 1}`), drawSheet(html, page)),
      ),
      h(
        "div",
        { class: "row" },
        left > 0 && !this.readOnly && button(`Show a hint (${left} left)`, takeHint),
        mayCatchUp && button("Catch up…", catchUp, { kind: "quiet" }),
      ),
    ];
  }

  async #check() {
    const { name } = this.#sheet;
    const { lessons } = this.#course;
    const next = lessons[lessons.findIndex((lesson) => lesson.name === name) + 1];
    fill(this.#result, notice("neutral", "Trying your kit on new posts…"));
    let shown;
    try {
      await this.page.editor.flush();
      const result = await this.page.api.post(this.#route("check"));
      const onward =
        next && button(`Next: ${next.title}`, () => this.#open(next.name), { kind: "primary" });
      shown = drawResult(result, this.page, onward);
    } catch (refusal) {
      shown = notice("bad", refusal.message);
    }
    if (name !== this.#sheet.name) return;
    fill(this.#result, shown);
    this.#result.scrollIntoView({ block: "start" });
  }
}

function drawFinale({ points, posts, post, miss }, page) {
  return notice(
    miss ? "warn" : "good",
    h("strong", {}, `Mission: ${points} out of ${posts}. `),
    miss ? drawMiss(miss, null, page) : `Your robot got “${post}” right!`,
  );
}

function readyMade(solo) {
  const code = (text) => h("code", {}, text);
  return notice(
    "warn",
    h("strong", {}, "This kit already knows English, so the lessons will not match it. "),
    solo
      ? [
          "For the course, stop robokit with Ctrl-C. Run ",
          code("robokit new my-robot"),
          " and then ",
          code("robokit run my-robot"),
          ". This kit stays as it is.",
        ]
      : ["For the course, your teacher starts a class without ", code("--from"), "."],
  );
}
