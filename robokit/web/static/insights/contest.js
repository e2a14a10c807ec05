// One test, sat by the rules, the nearest example and a chatbot.

import { toast } from "../common/dialogs.js";
import { aside, button, field, fill, h, notice, options } from "../common/dom.js";
import { load } from "./loading.js";
import { table } from "./marks.js";

const SAMPLE = "swing left -> left()\ni left my bag -> nothing";
const COLUMNS = {
  right: "Right",
  wrong_moves: "Wrong move",
  false_moves: "Moved on chatter",
  ignored: "Stayed still",
  unusable: "Unusable",
};

const box = (attributes) =>
  h("textarea", { rows: 5, class: "source-text", spellcheck: "false", ...attributes });

export default {
  label: "Contest",
  mount(element, log) {
    const [test, prompt, reply] = [box({ placeholder: SAMPLE }), box({ readonly: true }), box()];
    const whose = h(
      "select",
      { onchange: () => refresh() },
      options([
        ["", "Our own"],
        ["class", "The teacher’s"],
      ]),
    );
    const [results, fault] = [h("div", { class: "stack" }), h("div", { role: "alert" })];
    let savedTest = "";
    const draw = (view) => {
      if (!whose.value) {
        // What somebody is still typing stays.
        if (test.value === savedTest) test.value = view.test;
        savedTest = view.test;
      }
      prompt.value = view.prompt;
      chatbot.hidden = Boolean(whose.value) || !view.prompt;
      return drawContest(view, Boolean(whose.value));
    };
    const refresh = () => {
      writing.hidden = Boolean(whose.value);
      return load(results, () => log.get("contest", whose.value ? { class: 1 } : {}), draw);
    };
    const send = (change) => async () => {
      try {
        const view = await log.post("contest", change());
        fill(fault);
        await load(results, async () => view, draw);
      } catch (refusal) {
        fill(fault, notice("bad", refusal.message));
      }
    };
    const writing = h(
      "div",
      { class: "stack" },
      h("p", {}, "Write posts that your kit has never seen, each with the steps that it asks for."),
      field("The test", test),
      h(
        "div",
        {},
        button(
          "Hold the contest",
          send(() => ({ test: test.value })),
          { kind: "primary" },
        ),
      ),
    );
    const chatbot = chatbotSteps(
      prompt,
      reply,
      send(() => ({ reply: reply.value })),
    );
    element.append(
      ...(log.isClass ? [] : [h("div", { class: "row" }, field("Whose test", whose))]),
      writing,
      chatbot,
      fault,
      results,
    );
    return refresh;
  },
};

function chatbotSteps(prompt, reply, check) {
  const copy = async () => {
    prompt.select();
    // A page that is served over plain HTTP, as a class's is, has no navigator.clipboard.
    toast(document.execCommand("copy") ? "Copied." : "It is selected. Now copy it.");
  };
  return h(
    "details",
    { hidden: true },
    h("summary", {}, "Add a chatbot"),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "small" },
        "Paste this into a chatbot that your school allows, and paste its reply below. ",
        "robokit sends nothing anywhere, but whatever you paste leaves the school: read it first.",
      ),
      field("The prompt", prompt),
      h("div", {}, button("Copy the prompt", copy, { picture: "copy" })),
      field("The chatbot’s reply", reply),
      h("div", {}, button("Check its answers", check)),
    ),
  );
}

function drawContest({ standings, trouble }, isTeachers) {
  if (trouble) return notice("warn", trouble);
  if (!standings)
    return isTeachers && h("p", { class: "empty" }, "Your teacher has not set a test yet.");
  const { entrants, rows, nearest_by: nearestBy } = standings;
  const missed = rows.filter(({ attempts }) => attempts.some((one) => !one.is_right));
  const known = rows.filter((row) => row.is_example).length;
  const score = (entrant) => [
    entrant.name,
    Object.keys(COLUMNS).map((key) =>
      h(
        "td",
        {},
        key === "right" ? h("strong", {}, `${entrant.right} of ${rows.length}`) : entrant[key],
      ),
    ),
  ];
  const miss = ({ text, expected, attempts }) => [
    [h("q", { dir: "auto" }, text), h("br"), h("code", { class: "soft" }, expected)],
    attempts.map(({ steps, is_right: isRight, note }) =>
      h(
        "td",
        { class: isRight ? "good" : "bad" },
        isRight ? "✓ " : "✗ ",
        h("code", {}, steps),
        note && h("p", { class: "small", dir: "auto" }, note),
      ),
    ),
  ];
  return [
    h("div", { class: "standings" }, table(["", ...Object.values(COLUMNS)], entrants.map(score))),
    aside(`The nearest of the rules’ examples is found by ${nearestBy}.`),
    known > 0 &&
      notice("warn small", `The kit has ${known} of these among its examples: no fair test.`),
    missed.length > 0 && [
      h("h3", {}, "The misses"),
      h(
        "div",
        { class: "misses" },
        table(["Post", ...entrants.map(({ name }) => name)], missed.map(miss)),
      ),
    ],
  ];
}
