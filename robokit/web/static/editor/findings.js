// Problems and examples, as marks on lines and as sentences.

import { chip, h, smallButton } from "../common/dom.js";
import { count } from "../common/wording.js";
import { create } from "./file-list.js";

const MOST_SHOWN = 20;

export function lineMarks(path, { problems, examples }) {
  const marks = new Map();
  for (const { line, passed, got } of examples) {
    marks.set(
      line,
      passed ? { tone: "good", note: "✓" } : { tone: "warn", note: `✗ gives ${got}` },
    );
  }
  for (const { file, line, message } of problems)
    if (file === path) marks.set(line, { tone: "bad", note: message });
  return marks;
}

/** `open(file, line)` takes the student to a problem. */
export function problemNotice({ file, line, message, hint }, open, tone = "bad") {
  const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
  return h(
    "p",
    { class: `notice small ${tone}` },
    file && h("button", { type: "button", class: "link", onclick: () => open(file, line) }, place),
    file && ": ",
    message,
    " ",
    hint && h("strong", {}, hint),
  );
}

/** Students know a list by its name, not its path, so the advice to add one becomes a button. */
function withCure(problem, editor) {
  const [, path, name] = problem.hint?.match(/^Add (gazetteers\/(.+)\.txt)\.$/) ?? [];
  if (!path || editor.readOnly) return problem;
  const make = () => create(editor, path, "");
  return { ...problem, hint: smallButton(`Make the list “${name}”`, make) };
}

export function findings({ problems, examples }, editor) {
  const open = (path, line) => editor.open(path, line);
  const misses = examples
    .filter(({ passed }) => !passed)
    .map(({ file, line, text, expected, got }) => ({
      file,
      line,
      message: `“${text}” should give ${expected}, but gives ${got}.`,
    }));
  return [
    problems.slice(0, MOST_SHOWN).map((problem) => problemNotice(withCure(problem, editor), open)),
    misses.slice(0, MOST_SHOWN).map((miss) => problemNotice(miss, open, "warn")),
  ];
}

/** An example that fails may be in any file, so the count leads to it. */
export function examplesChip({ examples: { passed, total }, first_miss: miss }, editor) {
  const words = `${passed} of ${count(total, "example")} ✓`;
  if (!miss) return total > 0 && chip("good", words);
  const onclick = () => editor.open(miss.file, miss.line);
  return h(
    "button",
    { type: "button", class: "chip warn", onclick },
    `${words} Show the first miss`,
  );
}
