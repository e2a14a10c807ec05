// One post unfolded: words -> lists -> rules -> steps, each highlighted on the post's own text.

import { aside, chip, fill, h, notice } from "./dom.js";
import { count } from "./wording.js";

const MOST_LABELS = 2;
const MOST_STEPS = 8;

/**
 * `words` is the plan in words. `open.list(name)` and `open.rule(file, line)`, where given, make
 * the labels into buttons.
 */
export function explanation(data, words, open = {}) {
  const text = Array.from(data.text); // Offsets count code points.
  return h(
    "ol",
    { class: "explanation plain" },
    stage("word", "Words", wordsStage(text, data)),
    stage("list", "Lists", listsStage(text, data, open)),
    stage("rule", "Rules", rulesStage(text, data, open)),
    stage(
      "step",
      "Steps",
      words.length ? plan(words, -1, words.length) : aside("None, so the robot stays still."),
    ),
  );
}

/**
 * The steps as chips, at most `most` of them. `running` is the index of the one that the robot is
 * on. A null is left out.
 */
export function plan(words, running = -1, most = MOST_STEPS) {
  const runs = [];
  words.forEach((step, index) => {
    if (!step) return;
    if (runs.at(-1)?.step !== step) runs.push({ step, times: 0 });
    runs.at(-1).times += 1;
    runs.at(-1).now ||= index === running;
  });
  const item = ({ step, times, now }) =>
    h(
      "span",
      { class: "chip step", "aria-current": now && "step" },
      step,
      times > 1 && ` × ${times}`,
    );
  const first =
    Math.floor(
      Math.max(
        0,
        runs.findIndex(({ now }) => now),
      ) / most,
    ) * most;
  const rest = runs.length > most && chip("neutral", `… ${count(words.length, "step")} in all`);
  return h("span", { class: "chips plan" }, runs.slice(first, first + most).map(item), rest);
}

export const quote = (text, { start, end }) => text.slice(start, end).join("");
const covers = (a, b) => a.start <= b.start && b.end <= a.end;
const overlap = (a, b) => a.start < b.end && b.start < a.end;

export function stage(tone, title, body) {
  return h(
    "li",
    { class: `stage ${tone}` },
    h("span", { class: "stage-name" }, title),
    h("div", { class: "stack tight" }, body),
  );
}

function wordsStage(text, { tokens, repairs }) {
  const piece = (token) => h("mark", {}, quote(text, token) || token.form);
  const repair = ({ typed, read_as }) => chip("warn", `read “${typed}” as “${read_as}”`);
  return [
    h("p", { class: "marked", dir: "auto" }, tokens.map(piece)),
    repairs.length > 0 && h("p", { class: "chips" }, repairs.map(repair)),
  ];
}

/**
 * A large kit has a word in many lists, most of them for its own housekeeping. Those that a rule
 * used come first, and the rest fold away.
 */
function listsStage(text, { lookups, steps, unknown = [] }, open) {
  if (!lookups.length) return aside("None of these words is in a word list.");
  // Beside steps, an unknown word is only one that did not matter.
  const strangers = steps.length ? [] : unknown.map((span) => ({ ...span, tone: "warn" }));
  const label = (lookup, whole) => {
    if (lookup.tone) return tag("in no list");
    const words = quote(text, lookup);
    const value =
      String(lookup.value).toLowerCase() === words.toLowerCase() ? "" : ` = ${lookup.value}`;
    const part = words === quote(text, whole) ? "" : `${words}: `;
    return tag(
      `${part}<${lookup.name}>`,
      open.list?.(lookup.name),
      `${words} is in the list ${lookup.name}${value}`,
    );
  };
  // Of a word's many lists, the one named after it says most.
  const namesake = (lookup) =>
    lookup.name === String(lookup.value).toLowerCase() ||
    lookup.name === quote(text, lookup).toLowerCase();
  const ranked = [...lookups].sort((a, b) => b.used - a.used || namesake(b) - namesake(a));
  const shown = ({ spans }) => {
    if (spans.length === 1 || spans[0].used || namesake(spans[0])) return 1;
    return spans.length > MOST_LABELS ? 0 : spans.length;
  };
  return marked(text, [...ranked, ...strangers], label, shown);
}

/**
 * A large kit makes many matches on the way. The Commands left at the end come first; the rest fold
 * away.
 */
function rulesStage(text, { matches, nearest, unsure, steps, failed = [], note }, open) {
  const commands = matches.filter(({ name, kept }) => kept && isCommand(name));
  // Later passes hand a Command on unchanged. The rule to show is the one that made it.
  const maker = (command) =>
    matches.find(
      (one) => isCommand(one.name) && one.value === command.value && covers(command, one),
    );
  const doubts = steps.length ? [] : unsure;
  const miss = !steps.length && nearest;
  // A large kit tries many conditions as a matter of course, and those fold away too.
  const condition = miss
    ? failed.find(({ file, line }) => file === miss.file && line === miss.line)
    : !steps.length && failed.length === 1 && failed[0];
  const shown = [
    commands.length > 0 && matchesOnText(text, commands.map(maker), open),
    doubts.length > 0 &&
      h(
        "div",
        { class: "warn" },
        marked(text, doubts, () => tag("not understood")),
      ),
    condition ? failedCondition(text, condition, open) : miss && nearMiss(text, miss, open),
    note && aside(note),
  ];
  const hasMore = matches.length > commands.length || failed.length > (condition ? 1 : 0);
  return [
    shown.some(Boolean) ? shown : aside("No rule does this yet."),
    hasMore && everyPass(text, matches, failed, open),
  ];
}

const isCommand = (name) => name.toLowerCase() === "command";

function everyPass(text, matches, failed, open) {
  const files = [...new Set([...matches, ...failed].map(({ file }) => file))];
  const name = (file) => file.split("/").pop();
  files.sort((a, b) => name(a).localeCompare(name(b), "en", { numeric: true }));
  const pass = (file) => {
    const [fired, refused] = [matches, failed].map((all) => all.filter((one) => one.file === file));
    return h(
      "div",
      { class: "pass stack tight" },
      h("code", { class: "pass-file" }, file),
      fired.length > 0 && matchesOnText(text, fired, open),
      refused.map((attempt) => failedCondition(text, attempt, open)),
    );
  };
  const list = h("div", { class: "stack tight" });
  return h(
    "details",
    { class: "passes", ontoggle: () => fill(list, files.map(pass)) },
    h("summary", { class: "small" }, `Follow it through ${count(files.length, "rule file")}`),
    list,
  );
}

function matchesOnText(text, matches, open) {
  const made = (match) => {
    if (isCommand(match.name)) return match.value;
    return match.value === quote(text, match) ? match.name : `${match.name} = ${match.value}`;
  };
  return marked(text, matches, (match) => [
    ruleTag(match, open),
    h("code", { class: "made", dir: "ltr" }, made(match)),
  ]);
}

function ruleTag({ rule, file, line }, open) {
  return tag(rule, open.rule?.(file, line), `${rule}: line ${line} of ${file}`);
}

function failedCondition(text, attempt, open) {
  const values = Object.entries(attempt.values).map(([name, value]) => `${name} is ${value}`);
  return notice(
    "neutral near-miss",
    h(
      "p",
      {},
      "The rule ",
      ruleTag(attempt, open),
      " fits “",
      h("bdi", {}, quote(text, attempt)),
      "”, but:",
    ),
    h(
      "p",
      { class: "marked" },
      labelled("bad", h("code", {}, `if: ${attempt.condition}`), tag("✗ false")),
      values.length > 0 && h("code", {}, values.join(", ")),
    ),
  );
}

function nearMiss(text, nearest, open) {
  const { pattern, matched, missing } = nearest;
  const found = quote(text, nearest);
  const parts = [
    matched && labelled("good", h("code", {}, matched), tag(found ? `✓ “${found}”` : "✓ found")),
    labelled("bad", h("code", {}, missing), tag("✗ missing")),
  ];
  // A pattern is tried from both ends, and its parts must stand in the order that it has them.
  const bare = (source) => source.replace(/[\s()]/g, "");
  if (!bare(pattern).startsWith(bare(matched))) parts.reverse();
  return notice(
    "neutral near-miss",
    h("p", {}, "The nearest rule is ", ruleTag(nearest, open)),
    h("p", { class: "marked" }, parts),
    nearest.cure && h("p", {}, nearest.cure),
  );
}

function tag(words, onclick, title) {
  if (!onclick) return h("span", { class: "tag", title, dir: "ltr" }, words);
  return h("button", { type: "button", class: "tag link", title, dir: "ltr", onclick }, words);
}

function labelled(tone, words, labels) {
  return h("span", { class: `labelled ${tone}` }, h("mark", {}, words), labels);
}

/**
 * The text with spans highlighted, and label(span, highlight) beneath. Overlaps share a highlight,
 * and shown(highlight) is how many of its labels are not folded away.
 */
function marked(text, spans, label, shown = fewOrFirst) {
  const plain = (start, end) =>
    quote(text, { start, end })
      .split(/\s+/)
      .map((word) => word && h("span", {}, word));
  const pieces = [];
  let position = 0;
  for (const whole of clusters(spans)) {
    const labels = whole.spans.map((span) => label(span, whole));
    const rest = labels.splice(shown(whole));
    const summary = labels.length ? `+${rest.length}` : count(rest.length, "list");
    const more =
      rest.length > 0 &&
      h("details", {}, h("summary", { class: "tag", title: "Show the rest" }, summary), rest);
    pieces.push(
      plain(position, whole.start),
      labelled(whole.spans[0].tone ?? "", quote(text, whole), [labels, more]),
    );
    position = whole.end;
  }
  return h("div", { class: "marked", dir: "auto" }, pieces, plain(position, text.length));
}

const fewOrFirst = ({ spans }) => (spans.length > MOST_LABELS ? 1 : spans.length);

function clusters(spans) {
  const found = [];
  for (const span of [...spans].sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (!found.length || !overlap(found.at(-1), span))
      found.push({ start: span.start, end: span.end, spans: [] });
    const whole = found.at(-1);
    whole.end = Math.max(whole.end, span.end);
    whole.spans.push(span);
  }
  return found;
}
