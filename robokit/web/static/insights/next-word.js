// A toy language model, which shows its odds on the next word.

import { aside, button, h, smallButton } from "../common/dom.js";
import { count } from "../common/wording.js";
import { bars } from "./bars.js";
import { load } from "./loading.js";
import { percent } from "./marks.js";

const TYPING_MS = 200;

export default {
  label: "Next word",
  mount(element, log) {
    let timer;
    const text = h("input", {
      class: "grow",
      placeholder: "turn",
      "aria-label": "Start a post",
      autocapitalize: "off",
      oninput: () => (clearTimeout(timer), (timer = setTimeout(refresh, TYPING_MS))),
    });
    const results = h("div", { class: "stack", role: "status" });
    const refresh = (ended = false) =>
      load(
        results,
        () => log.get("next-word", { text: text.value }),
        (forecast) => [drawForecast(forecast), ended && h("p", {}, "It ends the post here.")],
      );
    const add = (word) => {
      if (results.ariaBusy) return;
      text.value = `${text.value.trimEnd()} ${word}`.trim();
      refresh(!word);
    };
    let odds = [];
    const drawForecast = (forecast) => ((odds = forecast.odds), drawOdds(forecast, log, add));
    element.append(
      h(
        "p",
        {},
        "A chatbot writes by picking a likely next word, again and again. ",
        "So does this toy, which looks back only two words.",
      ),
      h(
        "div",
        { class: "row" },
        text,
        button("Roll the dice", () => odds.length > 0 && add(roll(odds)), {
          kind: "primary",
          "data-repeats": true,
        }),
      ),
      results,
    );
    return () => refresh();
  },
};

/** Each of the words shown comes up as often as its count says. */
function roll(odds) {
  let left = Math.random() * odds.reduce((total, one) => total + one.count, 0);
  return odds.find((one) => (left -= one.count) < 0).word;
}

function drawOdds({ posts, looked_at: lookedAt, seen, odds }, log, add) {
  const source = log.isClass ? "that you have approved" : "of yours, or approved by your teacher";
  if (!posts)
    return h("p", { class: "empty" }, `It learns from posts ${source}. There are none yet.`);
  const words = lookedAt.filter(Boolean).join(" ");
  const where = words
    ? `It has seen “${words}” ${count(seen, "time")}${lookedAt[0] ? "" : " at the start"}. Next came:`
    : lookedAt.length
      ? "Posts start with:"
      : "It has never seen that last word, so it falls back on the commonest:";
  const row = (one) => [
    smallButton(one.word || "(the end)", () => add(one.word), { dir: "auto" }),
    one.chance,
    `${percent(one.chance)} (${one.count})`,
  ];
  return [
    h("p", {}, where),
    bars(odds.map(row)),
    aside(`Learnt from ${count(posts, "post")} ${source}.`),
  ];
}
