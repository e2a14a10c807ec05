// Questions in a dialog, and messages that pass by themselves.

import { button, byId, h } from "./dom.js";

const TOAST_MS = 6000;

/**
 * Open a dialog. With `confirm` (a button's label) it is a form: `submit` is awaited, and an error
 * that it throws is shown in the dialog, which stays open with what was typed.
 */
export function openDialog({ title, body, confirm, submit, danger = false, wide = false }) {
  // An opener that first waits for the server is reached by both clicks of a double click.
  const twin = [...document.querySelectorAll("dialog")].find(
    ({ ariaLabel }) => ariaLabel === title,
  );
  if (twin) return twin;
  const error = h("p", { class: "notice bad", role: "alert" });
  let submitting = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submitting || !confirm) return;
    submitting = true;
    try {
      await submit();
      dialog.close();
    } catch (failure) {
      error.textContent = failure.message;
    }
    submitting = false;
  };
  const actions = h(
    "div",
    { class: "row actions" },
    button(confirm ? "Cancel" : "Close", () => dialog.close()),
    confirm && h("button", { class: `button ${danger ? "danger" : "primary"}` }, confirm),
  );
  const dialog = h(
    "dialog",
    { class: wide && "wide", "aria-label": title },
    h("form", { class: "stack", onsubmit }, h("h2", {}, title), body, error, actions),
  );
  showBesideStop(dialog);
  return dialog;
}

/** A modal dialog would put Stop out of reach with the rest, so this one shuts off the rest itself. */
function showBesideStop(dialog) {
  const opener = document.activeElement;
  const shutOff = allBut(byId("stop")).filter(({ inert }) => !inert);
  const scrim = h("div", { class: "scrim", onclick: () => dialog.close() });
  const escape = ({ key }) => key === "Escape" && !dialog.inert && dialog.close();
  // The "close" event comes too late for a caller that moves the focus next.
  dialog.close = () => {
    HTMLDialogElement.prototype.close.call(dialog);
    removeEventListener("keydown", escape);
    for (const element of shutOff) element.inert = false;
    scrim.remove();
    dialog.remove();
    opener?.focus({ preventScroll: true });
  };
  for (const element of shutOff) element.inert = true;
  addEventListener("keydown", escape);
  document.body.append(scrim, dialog);
  dialog.show();
}

/** The largest parts of the page that do not hold this element. */
function allBut(kept, parent = document.body) {
  return [...parent.children].flatMap((child) => {
    if (child === kept) return [];
    return child.contains(kept) ? allBut(kept, child) : [child];
  });
}

export function toast(text, tone = "good") {
  document.querySelector(".toast")?.remove();
  const message = h("div", { class: `toast notice ${tone}`, role: "alert" }, text);
  document.body.append(message);
  setTimeout(() => message.remove(), TOAST_MS);
}
