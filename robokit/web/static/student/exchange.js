// One post and the robot's answer: its steps, how it read them, its reply, and any choices.

import { aside, button, fill, h, notice, redraw, smallButton } from "../common/dom.js";
import { explanation, plan } from "../common/explanation.js";
import { oneTabStop } from "../common/keys.js";
import { showMeanings } from "../common/meanings.js";
import { outcomeChip, outcomeTone, sender } from "../common/outcome.js";
import { problemNotice } from "../editor/findings.js";
import { askRule } from "../editor/rule-form.js";
import { offerGuesses } from "../insights/did-you-mean.js";

const TALK = ["reply", "ask", "teach", "choose"];

export class Exchange {
  #said = h("div", { class: "said" });
  #summary = h("summary");
  #inside = oneTabStop(h("div", { class: "post-inside stack tight" }), "button, summary");
  #answer = h("div", { class: "answer stack tight" });
  #reason = h("p", { class: "reason notice small" });
  #guesses = h("div", { class: "guesses choices row", role: "group", "aria-label": "Guesses" });
  working = h("details", { class: "working" }, this.#summary, this.#inside);
  element = h(
    "li",
    { class: "post" },
    this.#said,
    this.working,
    this.#reason,
    this.#answer,
    this.#guesses,
  );
  #explained = false;
  #showMeanings;

  constructor(page) {
    this.page = page;
    this.working.addEventListener("toggle", () => this.explain());
    for (const attention of ["pointermove", "focusin"])
      this.element.addEventListener(attention, ({ target }) => this.lightUp(target));
  }

  update(post) {
    this.post = post;
    const { text, words, outcome, step, message, printed, reply, choices } = post;
    const from = sender(post) || (this.page.status.viewer !== "student" && post.device);
    redraw(this.#said, [text, from], () => [
      from && h("span", { class: "soft small" }, from),
      h("p", { class: "post-text", dir: "auto" }, text || "A post that only your teacher can see"),
    ]);
    // What the robot said is shown beneath, in full.
    const moves = words.map((said, at) => (TALK.includes(post.steps[at].do) ? null : said));
    fill(
      this.#summary,
      h("span", { class: "how" }, "How it was read"),
      moves.some(Boolean) && plan(moves, outcome === "running" ? step : -1),
      outcomeChip(post),
    );
    redraw(this.#answer, [outcome === "held", words, message, printed, reply, choices], () =>
      answer(post, this.page),
    );
    this.#showMeanings?.(post.meant);
    this.explain();
  }

  /** Whether the robot's own words say enough, so that its working can stay folded. */
  get isTalk() {
    const { asks, steps } = this.post;
    return asks || steps.some((step) => step.do === "reply" || step.do === "ask");
  }

  /** Show in the arena which things the post was about, or which one a choice would mean. */
  lightUp(target) {
    const { things, choices } = this.post;
    const pointedAt = things.length === choices.length && things[target?.dataset.choice];
    this.page.lightUp(pointedAt ? { ...this.post, things: [pointedAt] } : this.post);
  }

  /** A post that did nothing needs this even while folded, for its reason. */
  async explain(wanted = this.working.open) {
    const { page, post } = this;
    const hidden = !post.text || ["held", "dismissed"].includes(post.outcome);
    if (!wanted || this.#explained || hidden) return;
    this.#explained = true;
    if (post.read_by)
      return fill(this.#inside, aside(`The rules of the ${post.read_by} read this post.`));
    if (post.outcome === "nothing" && page.mayWrite) offerGuesses(this.#guesses, post, page);
    try {
      const data = await page.explain(post);
      if (!post.message && !post.reply) this.#reason.textContent = data.reason;
      const stages = explanation(data, post.words, page.editor.openers);
      this.#showMeanings = (meant) => showMeanings(stages, data, meant);
      this.#showMeanings(this.post.meant);
      const again = () => page.post(post.text);
      const makeRule = () => askRule(page.editor, post.text);
      fill(
        this.#inside,
        stages,
        page.mayWrite &&
          h(
            "div",
            { class: "row post-actions" },
            post.outcome === "nothing" &&
              button("Make a rule for it", makeRule, { kind: "small quiet", picture: "add" }),
            button("Post again", again, { kind: "small quiet", picture: "reset" }),
          ),
      );
    } catch (refusal) {
      this.#explained = false;
      fill(this.#inside, notice("bad small", refusal.message));
    }
  }
}

function answer(post, page) {
  const printing = { class: "printed", tabindex: 0, role: "group", dir: "auto" };
  return [
    post.printed &&
      h("pre", { ...printing, "aria-label": "What your Python printed" }, post.printed),
    robotsReply(post, page),
    post.problem && !post.reply.includes(post.problem.message)
      ? problemNotice(post.problem, (path, line) => page.edit(path, line))
      : !post.reply.includes(post.message) && notice(`small ${outcomeTone(post)}`, post.message),
    teaches(post) && page.mayWrite && keepButton(post, page),
    post.outcome === "held" && page.status.solo && verdicts(post, page),
  ];
}

/** What the robot said and, while its question is open, the answers that one press posts. */
export function robotsReply({ reply, choices }, page) {
  const choice = (text, index) =>
    button(text, answering(text, page), {
      kind: "small choice",
      dir: "auto",
      "data-choice": index,
    });
  return [
    reply && h("p", { class: "robot-says", dir: "auto" }, reply),
    choices.length > 0 &&
      page.mayWrite &&
      h(
        "div",
        { class: "choices row", role: "group", "aria-label": "Answers" },
        choices.map(choice),
      ),
  ];
}

function answering(text, page) {
  return async ({ parentElement: choices }) => {
    page.focusPostBox();
    choices.inert = true;
    await page.post(text);
    choices.inert = false;
  };
}

const teaches = ({ steps, read_by }) => !read_by && steps.some((step) => step.do === "teach");

/** A taught word is forgotten at Reset, unless it becomes a rule. */
function keepButton(post, { api, editor }) {
  const keep = async () => {
    await editor.flush();
    const { path, line, kit } = await api.post(`/api/posts/${post.id}/keep`);
    editor.update(kit);
    await editor.goTo(path, line);
  };
  const attributes = { kind: "small choice", picture: "pencil" };
  return h("div", { class: "choices" }, button("Keep it as a rule", keep, attributes));
}

function verdicts(post, page) {
  const decide = (action) => () => page.api.post(`/api/desk/posts/${post.id}`, { action });
  return h(
    "div",
    { class: "row" },
    button("Approve", decide("release"), { kind: "small primary" }),
    smallButton("Dismiss", decide("dismiss")),
  );
}
