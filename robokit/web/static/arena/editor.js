// The arena editor. It takes the robot's place on the page until it is saved or closed.

import { Refusal } from "../common/api.js";
import { openDialog, toast } from "../common/dialogs.js";
import { button, h, notice, redraw, smallButton } from "../common/dom.js";
import { menu } from "../common/menu.js";
import { Board, KEYS } from "./board.js";
import { Draft } from "./draft.js";
import { Inspector } from "./inspector.js";
import { add, entryAt, labelOf } from "./plan.js";

const CHECK_AFTER_MS = 300;
const MOST_FILE_BYTES = 100_000;
const ADDABLE = { walls: "Wall", patches: "Patch", blocks: "Block", lines: "Line" };

const keptKey = (page) => `arena draft ${page.status.identity}`;
export const hasUnsavedArena = (page) => keptKey(page) in sessionStorage;

/** Resolves when the editor closes. A reload comes back to the same draft. */
export async function editArena(stage, page) {
  const start = await page.api.get("/api/arena/plan");
  if (stage.querySelector(".arena-editor")) return;
  const kept = JSON.parse(sessionStorage.getItem(keptKey(page)));
  await new Promise((closed) => new ArenaEditor(stage, page, { ...start, ...kept }, closed));
}

class ArenaEditor {
  #news = h("div", { class: "arena-news small", role: "status" });
  #undo = button("Undo", () => this.draft.undo(), {
    kind: "small quiet",
    picture: "reset",
    "data-repeats": true,
  });
  #checkTimer;
  #saving = false;
  #warn = (event) => hasUnsavedArena(this.page) && event.preventDefault();

  /** `version` is that of the group's own arena, if the plan grew from it. */
  constructor(stage, page, { plan, version, colours }, closed) {
    Object.assign(this, { page, version, closed });
    this.draft = new Draft(plan, (planChanged) => this.#changed(planChanged));
    this.board = new Board(this.draft);
    this.inspector = new Inspector(this.draft, colours);
    this.element = h(
      "div",
      { class: "arena-editor", onkeydown: (event) => this.#key(event) },
      this.#toolbar(),
      this.board.element,
      h("div", { class: "inspector" }, this.inspector.element),
      this.#news,
    );
    stage.append(this.element);
    addEventListener("beforeunload", this.#warn);
    this.#draw();
    this.board.element.focus();
  }

  #toolbar() {
    const adder = ([kind, noun]) => {
      const place = () => {
        this.draft.change(() => (this.draft.picked = add(this.draft.plan, kind)));
        this.inspector.focusFirstField();
      };
      return smallButton(noun, place, {
        picture: "add",
        "aria-label": `Add a ${noun.toLowerCase()}`,
      });
    };
    const more = () => [
      ["Download", () => this.#download()],
      ["Open a file…", () => this.#chooseFile()],
      ...(this.page.status.viewer === "teacher"
        ? [["Send to the class…", () => this.#askToSend()]]
        : []),
    ];
    return h(
      "div",
      { class: "row arena-tools" },
      Object.entries(ADDABLE).map(adder),
      this.#undo,
      h("span", { class: "grow" }),
      menu("File", more),
      smallButton("Close", () => this.#askToClose()),
      button("Save", () => this.#save(), { kind: "small primary" }),
    );
  }

  #key(event) {
    if (!(event.ctrlKey || event.metaKey)) return;
    if (event.key === "s") this.#save();
    else if (event.key === "z" && !event.target.matches("input")) this.draft.undo();
    else return;
    event.preventDefault();
  }

  #changed(planChanged) {
    if (planChanged) {
      const { plan } = this.draft;
      sessionStorage.setItem(keptKey(this.page), JSON.stringify({ plan, version: this.version }));
      clearTimeout(this.#checkTimer);
      // If this fails the mark is only late: saving checks again.
      this.#checkTimer = setTimeout(() => this.#check().catch(() => {}), CHECK_AFTER_MS);
    }
    this.#draw();
  }

  #draw() {
    const { plan, picked, fault, canUndo } = this.draft;
    this.board.draw();
    this.inspector.draw();
    this.#undo.setAttribute("aria-disabled", !canUndo);
    const at = picked && (entryAt(plan, picked).at ?? entryAt(plan, picked).points[0]);
    const where = picked
      ? `${labelOf(plan, picked)} at ${at.join(", ")}.`
      : "Drag anything to move it.";
    redraw(this.#news, [fault, where], () =>
      fault
        ? notice("bad", fault.message)
        : h(
            "p",
            { class: "soft" },
            h("bdi", {}, where),
            " ",
            h("span", { class: "for-keyboards", "aria-hidden": "true" }, KEYS),
          ),
    );
  }

  /** Gives the plan's YAML, or throws what is wrong with it. */
  async #check() {
    const sent = JSON.stringify(this.draft.plan);
    const { yaml, fault } = await this.page.api.post("/api/arena/check", this.draft.plan);
    if (sent === JSON.stringify(this.draft.plan)) {
      this.draft.fault = fault;
      this.#draw();
    }
    if (fault) throw new Refusal(fault.message);
    return yaml;
  }

  async #save(version = this.version) {
    if (this.#saving) return;
    this.#saving = true;
    try {
      await this.page.api.put("/api/arena/own", { text: await this.#check(), version });
      this.#close();
    } catch (refusal) {
      if (refusal.status !== 409) throw refusal;
      this.#askToReplace(refusal.answer);
    } finally {
      this.#saving = false;
    }
  }

  #askToReplace({ error, text, version }) {
    const keep = button("Download that one first", () => download(text, "earlier arena"), {
      picture: "download",
    });
    openDialog({
      title: "Replace your saved arena?",
      body: [h("p", {}, error), h("div", {}, keep)],
      confirm: "Replace it",
      danger: true,
      submit: () => this.#save(version),
    });
  }

  #askToSend() {
    const effect =
      "Every team’s simulated robot stops, and starts again in this arena. Arenas that teams have made stay in their menus.";
    openDialog({
      title: "Send this arena to the class?",
      body: h("p", {}, effect),
      confirm: "Send",
      submit: async () => {
        await this.page.api.post("/api/desk/arena", { text: await this.#check() });
        toast("Every team is now in this arena.");
        this.#close();
      },
    });
  }

  async #download() {
    download(await this.#check(), this.draft.plan.title);
  }

  #chooseFile() {
    const open = async ({ target }) => {
      const [file] = target.files;
      if (file.size > MOST_FILE_BYTES) throw new Refusal("That file is too big to be an arena.");
      // As bytes, since the server knows the encodings that editors save in.
      const content = btoa(
        Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
          String.fromCharCode(byte),
        ).join(""),
      );
      this.draft.replace(
        (await this.page.api.post("/api/arena/plan", { name: file.name, content })).plan,
      );
    };
    h("input", { type: "file", accept: ".yaml,.yml,.txt", onchange: open }).click();
  }

  #askToClose() {
    if (!hasUnsavedArena(this.page)) return this.#close();
    openDialog({
      title: "Close without saving?",
      body: h("p", {}, "Your changes to this arena will be lost."),
      confirm: "Discard them",
      danger: true,
      submit: () => this.#close(),
    });
  }

  #close() {
    clearTimeout(this.#checkTimer);
    sessionStorage.removeItem(keptKey(this.page));
    removeEventListener("beforeunload", this.#warn);
    this.element.remove();
    this.closed();
  }
}

function download(yaml, title) {
  const href = URL.createObjectURL(new Blob([yaml], { type: "application/yaml" }));
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "arena";
  h("a", { href, download: `${name}.yaml` }).click();
}
