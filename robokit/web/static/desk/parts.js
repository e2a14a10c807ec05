// Small parts that several of the desk's tabs use.

import { aside, h, options } from "../common/dom.js";

export function section(title, advice, ...children) {
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, title),
    advice && aside(advice),
    children,
  );
}

/** A form whose button rests until `submit` has finished. */
export function actionForm(label, submit, ...fields) {
  const go = h("button", { class: "button primary" }, label);
  const onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaDisabled) return;
    go.ariaDisabled = "true";
    await submit().finally(() => (go.ariaDisabled = null));
  };
  return h("form", { class: "row action-form", onsubmit }, fields, go);
}

/** A list of the teams, after some [value, label] choices. */
export function teamChooser(page, before = [], attributes = {}) {
  return h(
    "select",
    attributes,
    options([...before, ...page.desk.groups.map(({ id, team }) => [id, team])]),
  );
}
