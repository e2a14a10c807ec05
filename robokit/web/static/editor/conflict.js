// What the student sees when someone else changed the file that they were typing in.

import { toast } from "../common/dialogs.js";
import { button, h, notice } from "../common/dom.js";

const lines = (text) => (text.trimEnd() ? text.trimEnd().split("\n") : []);

/** The one stretch of `before` that `after` replaces, and the lines that it puts there. */
function change(before, after) {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  let tail = 0;
  while (start < shortest && before[start] === after[start]) start += 1;
  while (tail < shortest - start && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { start, end: before.length - tail, lines: after.slice(start, after.length - tail) };
}

/** Both edits of `base` in one text, or null where they changed the same lines. */
export function merge(base, mine, theirs) {
  const before = lines(base);
  const [first, second] = [theirs, mine]
    .map((text) => change(before, lines(text)))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  if (first.end > second.start) return null;
  const between = before.slice(first.end, second.start);
  return [
    ...before.slice(0, first.start),
    ...first.lines,
    ...between,
    ...second.lines,
    ...before.slice(second.end),
    "",
  ].join("\n");
}

/** `text`, with the lines that `other` lacks highlighted and the first of them in view. */
export function comparison(text, other, label) {
  const known = new Set(lines(other ?? ""));
  const line = (words) => (known.has(words) ? `${words}\n` : h("mark", {}, `${words}\n`));
  const view = h(
    "pre",
    { class: "comparison", tabindex: 0, role: "group", "aria-label": label },
    lines(text).map(line),
  );
  requestAnimationFrame(() =>
    view.scrollTo(0, (view.querySelector("mark")?.offsetTop ?? 0) - view.clientHeight / 3),
  );
  return view;
}

export function conflict(file) {
  const { theirs } = file;
  const choice = (label, settle, told, kind = "") =>
    button(
      label,
      async () => {
        await settle();
        if (told) toast(told);
      },
      { kind },
    );
  const keepMine = () => file.resolve(file.text);
  const giveWay = (label) => choice(label, () => file.giveWay(), "What you typed is in History.");
  if (theirs.text === null) {
    return notice(
      "warn small stack tight",
      h("strong", {}, "Someone deleted this file while you were typing."),
      h(
        "div",
        { class: "row" },
        choice("Keep mine", keepMine, "", "primary"),
        giveWay("Let it go"),
      ),
    );
  }
  const both = () => merge(file.base.text ?? "", file.text, theirs.text);
  return notice(
    "warn small stack tight",
    h("strong", {}, "Someone else changed this file while you were typing. Here is theirs:"),
    comparison(theirs.text, file.base.text, "Their version"),
    h(
      "div",
      { class: "row" },
      both() !== null && choice("Keep both", () => file.resolve(both()), "", "primary"),
      choice("Keep mine", keepMine, "Their version is in History."),
      giveWay("Use theirs"),
    ),
  );
}
