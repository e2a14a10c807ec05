// What a check found: each part's score, and one post that went wrong.

import { aside, chip, h, notice, smallButton } from "../common/dom.js";
import { problemNotice } from "../editor/findings.js";

export function drawResult(result, page, onward) {
  const { passed, parts, miss, problems, picture, optional_to_go: toGo } = result;
  if (problems.length) {
    return h(
      "div",
      { class: "stack tight" },
      h("h2", {}, "Mend this first"),
      problemNotice(problems[0], page.edit),
    );
  }
  const headline = passed ? "Challenge passed!" : "Not yet. Keep going!";
  return h(
    "div",
    { class: "stack" },
    notice(
      `row ${passed ? "good" : "warn"}`,
      h("h2", { class: "grow" }, headline),
      passed && onward,
    ),
    miss && drawMiss(miss, picture, page),
    h("table", { class: "small" }, h("tbody", {}, parts.map(drawPart))),
    toGo > 0 && h("p", { class: "small" }, `Pass ${toGo} more of the parts marked “your choice”.`),
  );
}

function drawPart({ name, passed, score, optional }) {
  const state = passed
    ? chip("good", "✓ ok")
    : optional
      ? chip("neutral", "your choice")
      : chip("warn", "not yet");
  return h("tr", {}, h("td", {}, state), h("td", {}, name), h("td", {}, score));
}

export function drawMiss({ post, wanted, did, why, before }, picture, page) {
  const row = (term, words) => [h("dt", {}, term), h("dd", {}, words)];
  const tryIt = async () => {
    for (const text of [...before, post]) if (!(await page.post(text))) return;
    page.tabs.show("posts");
  };
  return h(
    "div",
    { class: "miss row" },
    h(
      "div",
      { class: "stack tight grow" },
      h(
        "dl",
        {},
        before.length > 0 && row("After", before.map((text) => `“${text}”`).join(", ")),
        row("We posted", h("strong", {}, `“${post}”`)),
        row("Should do", wanted),
        row("Robot did", did),
        row("Why", why),
      ),
      h("p", {}, smallButton("Post it and look closer", tryIt, { picture: "send" })),
      picture && aside("The check used the arena in the picture. Yours may hold other things."),
    ),
    picture && h("img", { src: picture, alt: "Where the robot went" }),
  );
}
