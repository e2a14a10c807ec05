// The arena editor's fields: everything that a drag can do, and the names and colours too.

import { button, field, h, iconButton, options, redraw } from "../common/dom.js";
import { entryAt, labelOf, moveCorner, picks, samePick } from "./plan.js";

export class Inspector {
  #chooser = h("select", { oninput: () => this.#choose() });
  #fields = h("div", { class: "fields" });
  element = h("div", { class: "stack tight" }, field("Selected", this.#chooser), this.#fields);
  /** Each brings one control up to date. */
  #updates = [];

  constructor(draft, colours) {
    Object.assign(this, { draft, colours });
  }

  draw() {
    const { plan, picked } = this.draft;
    const all = picks(plan);
    redraw(
      this.#chooser,
      all.map((pick) => labelOf(plan, pick)),
      (labels) => options([["", "the whole arena"], ...labels.map((label, at) => [at, label])]),
    );
    this.#chooser.selectedIndex = all.findIndex((pick) => samePick(pick, picked)) + 1;
    const entry = picked ? entryAt(plan, picked) : plan;
    // Only a change of shape makes new controls, so that typing in one is not disturbed.
    redraw(this.#fields, [picked, entry.points?.length, entry.round], () => {
      this.#updates = [];
      return this.#fieldsFor(picked?.kind, entry);
    });
    for (const update of this.#updates) update(entry);
  }

  focusFirstField() {
    this.#fields.querySelector("input, select").focus();
  }

  #choose() {
    this.draft.pick(picks(this.draft.plan)[this.#chooser.selectedIndex - 1]);
  }

  #fieldsFor(kind, entry) {
    const place = () => ["x", "y"].map((axis, at) => this.#number(axis, ["at", at]));
    const names = () => [
      this.#text("Name", ["name"]),
      this.#otherNames(),
      this.#colour("Colour", "colour"),
    ];
    if (!kind)
      return [
        this.#text("Title", ["title"]),
        this.#colour("Floor", "floor"),
        this.#number("Noise %", ["noise"], 0),
      ];
    if (kind === "start") return [place(), this.#number("Heading °", ["heading"])];
    const fields = {
      walls: () => [this.#number("Width", ["width"], 1), this.#corners(entry)],
      lines: () => [
        this.#colour("Colour", "colour"),
        this.#number("Width", ["width"], 0.5),
        this.#tick("Smooth", (line, smooth) => (line.smooth = smooth), "smooth"),
        this.#corners(entry),
      ],
      patches: () => [names(), this.#round(), place(), this.#patchSize(entry)],
      blocks: () => [names(), this.#number("Size", ["size"], 2), place()],
    };
    const remove = button("Remove", () => this.draft.remove(), {
      kind: "small whole",
      picture: "bin",
    });
    return [fields[kind](), remove];
  }

  /** Tie a control to the picked entry: read(entry) gives its value, and write(entry) stores it. */
  #tied(control, read, write, property = "value") {
    control.addEventListener("input", () => this.draft.change(write, control));
    let editing = false;
    control.addEventListener("beforeinput", () => (editing = true));
    control.addEventListener("blur", () => {
      editing = false;
      this.draw();
    });
    this.#updates.push((entry) => editing || (control[property] = read(entry)));
    return control;
  }

  #text(label, [key]) {
    const box = h("input", { maxlength: 40, autocomplete: "off", autocapitalize: "off" });
    this.#tied(
      box,
      (entry) => entry[key],
      (entry) => (entry[key] = box.value),
    );
    return whole(field(label, box));
  }

  #otherNames() {
    const box = h("input", {
      maxlength: 200,
      autocomplete: "off",
      placeholder: "with commas between",
    });
    const typed = () =>
      box.value
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
    this.#tied(
      box,
      ({ also }) => also.join(", "),
      (entry) => (entry.also = typed()),
    );
    return whole(field("Other names", box));
  }

  #numberBox(read, write, attributes) {
    const box = h("input", { type: "number", step: "any", dir: "ltr", ...attributes });
    return this.#tied(
      box,
      read,
      (entry) => box.value && box.validity.valid && write(entry, box.valueAsNumber),
    );
  }

  #number(label, [key, axis], min) {
    const read = (entry) => (axis === undefined ? entry[key] : entry[key][axis]);
    const write = (entry, cm) => (axis === undefined ? (entry[key] = cm) : (entry[key][axis] = cm));
    return field(label, this.#numberBox(read, write, { min }));
  }

  #colour(label, key) {
    const select = h("select", {}, options(this.colours.map((colour) => [colour, colour])));
    return field(
      label,
      this.#tied(
        select,
        (entry) => entry[key],
        (entry) => (entry[key] = select.value),
      ),
    );
  }

  #tick(label, write, key) {
    const box = h("input", { type: "checkbox" });
    this.#tied(
      box,
      (entry) => entry[key],
      (entry) => write(entry, box.checked),
      "checked",
    );
    return h("label", { class: "row tick" }, box, label);
  }

  #round() {
    const write = (patch, round) =>
      Object.assign(patch, { round }, round && { size: [patch.size[0], patch.size[0]] });
    return this.#tick("Round", write, "round");
  }

  #patchSize({ round }) {
    if (!round)
      return ["Width", "Height"].map((side, axis) => this.#number(side, ["size", axis], 1));
    const write = (patch, cm) => (patch.size = [cm, cm]);
    return field(
      "Width",
      this.#numberBox(({ size }) => size[0], write, { min: 1 }),
    );
  }

  #corners({ points }) {
    const box = (index, axis) =>
      this.#numberBox(
        (entry) => entry.points[index][axis],
        (entry, cm) =>
          moveCorner(entry, index, Object.assign([...entry.points[index]], { [axis]: cm })),
        { "aria-label": `Point ${index + 1} ${"xy"[axis]}` },
      );
    const drop = (index) =>
      iconButton(
        `Remove point ${index + 1}`,
        "bin",
        () => this.draft.change((entry) => entry.points.splice(index, 1)),
        { disabled: points.length < 3 },
      );
    const extend = (entry) => entry.points.push(entry.points.at(-1).map((cm) => cm + 20));
    return [
      h("span", { class: "whole soft small" }, "Points, as x and y"),
      points.map((_, index) =>
        h("div", { class: "corner whole" }, box(index, 0), box(index, 1), drop(index)),
      ),
      button("Add a point", () => this.draft.change(extend), {
        kind: "small whole",
        picture: "add",
      }),
    ];
  }
}

function whole(element) {
  element.classList.add("whole");
  return element;
}
