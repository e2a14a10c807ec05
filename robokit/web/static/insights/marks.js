// How a model did: beside the rules and a fixed guess, where it went wrong, and what it learnt.

import { aside, chip, h } from "../common/dom.js";
import { count } from "../common/wording.js";
import { learningCurve } from "./curve.js";

export const percent = (share) => `${Math.round(100 * share)}%`;

const USES = { words: "words alone", vectors: "meaning alone", both: "both words and meaning" };

const part = (title, ...children) =>
  h("section", { class: "stack tight" }, h("h3", {}, title), children);

function heading(marks) {
  const tested = marks.held_back
    ? "Each was held back in its turn, and guessed from the others."
    : `Tested on ${count(marks.tested_on, "other post")}.`;
  const chose = Object.keys(marks.choices).length > 1 && ` It chose to go by ${USES[marks.uses]}.`;
  return h(
    "p",
    {},
    h("strong", {}, `Learnt from ${count(marks.trained_on, "post")}. `),
    tested,
    chose,
  );
}

export function drawTagMarks(marks) {
  const rivals = [
    ["The tagger", marks],
    ["A list of the marked words", marks.baseline],
  ];
  const row = ([who, { f1, precision, recall }]) => [
    who,
    [f1.toFixed(2), percent(precision), percent(recall)].map((cell) => h("td", {}, cell)),
  ];
  const slip = ({ text, missed, wrong }) =>
    h(
      "li",
      {},
      h("q", { dir: "auto" }, text.slice(0, 100)),
      missed.length > 0 && ` Missed ${missed.join(", ")}.`,
      wrong.length > 0 && ` Wrongly found ${wrong.join(", ")}.`,
    );
  const headings = ["", "F1", "Finds that were right", "Marks that it found"];
  return [
    heading(marks),
    part("Scores", table(headings, [...rivals, ...Object.entries(marks.by_label)].map(row))),
    marks.mistakes.length > 0 &&
      part("Its mistakes", h("ul", { class: "plain small soft" }, marks.mistakes.map(slip))),
  ];
}

export function drawMarks(marks) {
  return [
    heading(marks),
    h(
      "div",
      { class: "marks" },
      part(
        "Scores",
        scores(marks),
        aside("Macro-F1 runs from 0 to 1, and counts a rare label as much as a common one."),
      ),
      part(
        "What it mixed up",
        confusion(marks.confusion),
        h("ul", { class: "plain small soft" }, marks.mistakes.slice(0, 3).map(mistake)),
      ),
      marks.uses !== "vectors" &&
        part("The words that weigh most", Object.entries(marks.words).map(heaviest)),
      part("Learning curve", learningCurve(marks.curve)),
    ),
  ];
}

export function table(headings, rows) {
  return h(
    "div",
    { class: "wide-table" },
    h(
      "table",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
      rows.map(([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells)),
    ),
  );
}

function scores(marks) {
  const rivals = [
    ["The classifier", marks],
    ["The rules", marks.rules],
    [`Always “${marks.baseline.label}”`, marks.baseline],
  ];
  return table(
    ["Who guessed", "Right", "Macro-F1"],
    rivals.map(([who, { accuracy, macro_f1: f1 }]) => [
      who,
      h("td", {}, percent(accuracy)),
      h("td", {}, f1.toFixed(2)),
    ]),
  );
}

function confusion(counts) {
  const labels = Object.keys(counts);
  const cell = (truth, guess) =>
    h(
      "td",
      { class: counts[truth][guess] > 0 && (truth === guess ? "good" : "bad") },
      counts[truth][guess],
    );
  return table(
    ["Really ↓ Guessed →", ...labels],
    labels.map((truth) => [truth, labels.map((guess) => cell(truth, guess))]),
  );
}

const mistake = ({ text, label, guess }) =>
  h("li", {}, h("q", {}, text.slice(0, 100)), ` is ${label}, not ${guess}`);

function heaviest([label, words]) {
  return h(
    "p",
    { class: "chips" },
    h("strong", { class: "small" }, label),
    words.slice(0, 6).map(([word, weight]) => chip("word", `${word} +${weight.toFixed(2)}`)),
  );
}
