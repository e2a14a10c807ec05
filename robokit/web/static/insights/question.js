// One post to label, or to mark the words of, with the counts so far.

import { aside, button, chip, fill, h, smallButton } from "../common/dom.js";
import { count } from "../common/wording.js";
import { percent } from "./marks.js";

/** act(action, body) sends an answer. */
export function drawQuestion(question, act) {
  const { post, labels } = question;
  const names = labels.map(({ label }) => label);
  const answer = (label, spans) => act("labels", { post: post.id, label, spans });
  return [
    post
      ? (question.is_tagger ? marking : labelling)(post, names, answer)
      : h("p", {}, "No post is waiting for a label. Write some more!"),
    h(
      "div",
      { class: "row" },
      h("span", { class: "counts chips grow" }, drawCounts(question)),
      question.can_undo && button("Undo", () => act("undo"), { kind: "quiet small" }),
    ),
  ];
}

export const drawCounts = ({ labels, tests, waiting }) => [
  labels.map(({ label, posts }) => chip("list", `${label}: ${posts}`)),
  chip("rule", `for the test: ${tests}`),
  chip("neutral", `${count(waiting, "post")} waiting`),
];

const skip = (answer) => button("Skip", () => answer(""), { kind: "quiet" });

function labelling({ text, chances }, labels, answer) {
  const odds = Object.entries(chances ?? {}).map(
    ([label, chance]) => `${label} ${percent(chance)}`,
  );
  return [
    aside(
      chances ? `The computer is least sure of this one: ${odds.join(", ")}` : "What is this post?",
    ),
    h("q", { class: "asked", dir: "auto" }, text),
    h(
      "div",
      { class: "row" },
      labels.map((label) => button(label, () => answer(label))),
      skip(answer),
    ),
  ];
}

function marking({ words }, labels, answer) {
  const marks = words.map(() => "");
  let pen = labels[0];
  const pens = labels.map((label) => smallButton(label, () => take(label)));
  const take = (label) => {
    pen = label;
    pens.forEach((one, at) => (one.ariaPressed = labels[at] === label));
  };
  const toggle = (at) => {
    marks[at] = marks[at] === pen ? "" : pen;
    buttons[at].ariaPressed = Boolean(marks[at]);
    fill(buttons[at], words[at], marks[at] && h("small", {}, ` ${marks[at]}`));
  };
  const buttons = words.map((word, at) =>
    smallButton(word, () => toggle(at), { "aria-pressed": "false" }),
  );
  take(pen);
  return [
    aside("Choose a label, then press every word that should have it."),
    h("div", { class: "row", role: "group", "aria-label": "Labels" }, pens),
    h("div", { class: "marking", role: "group", "aria-label": "Words", dir: "auto" }, buttons),
    h(
      "div",
      { class: "row" },
      button("Done", () => answer("marked", spansOf(marks))),
      skip(answer),
    ),
  ];
}

/** Neighbours with one label are one span, such as "New York": [start, end, label]. */
function spansOf(marks) {
  const spans = [];
  marks.forEach((label, at) => {
    if (label && label === marks[at - 1]) spans.at(-1)[1] += 1;
    else if (label) spans.push([at, at + 1, label]);
  });
  return spans;
}
