// What waits for the teacher's word (held posts, phrases), what is on show, and the latest posts.

import { Api } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { aside, chip, h, notice, redraw, setText, smallButton } from "../common/dom.js";
import { explanation } from "../common/explanation.js";
import { outcomeChip, sender } from "../common/outcome.js";
import { teamName } from "../common/team.js";
import { clock } from "../common/wording.js";
import { section } from "./parts.js";
import { steadyList } from "./steady-list.js";

export default {
  id: "posts",
  label: "Posts",
  icon: "posts",
  mount(panel, page, tab) {
    // Held posts have a column to themselves, so that they never push into another list's place.
    const columns = page.isTeacher
      ? [held(page), phrases(page), h("div", { class: "stack" }, onShow(page), latest(page))]
      : latest(page);
    panel.append(h("div", { class: "columns posts-columns" }, columns));
    page.live.on("desk", (desk) => tab.badge(desk.held_total + desk.speech.length));
  },
};

/** Who wrote it and when, and then its words. */
function words(page, post, ...more) {
  const facts = [post.device, post.time && clock(post.time), sender(post)].filter(Boolean);
  const about = [teamName(page.group(post.group)), facts.map((fact) => ` · ${fact}`)];
  return h(
    "div",
    { class: "grow said" },
    aside(about),
    h("p", { dir: "auto" }, post.text, post.clipped && "…"),
    more,
  );
}

const decide = (page, post, label, action) =>
  smallButton(label, () => page.api.post(`/api/desk/posts/${post.id}`, { action }));

function held(page) {
  const readAll = async ({ id }) => {
    const post = await page.api.get(`/api/desk/posts/${id}`);
    openDialog({ title: "The whole post", body: words(page, post) });
  };
  const rows = steadyList("Nothing is held.", (post) => [
    words(page, post, h("p", { class: "small why-held" }, post.message)),
    h(
      "div",
      { class: "row" },
      post.clipped && smallButton("Read all", () => readAll(post)),
      decide(page, post, "Let it run", "release"),
      decide(page, post, "Dismiss", "dismiss"),
    ),
  ]);
  const total = h("span", { class: "grow small", role: "status" });
  let [wantsAll, fetchedAt] = [false, null];
  const update = async ({ held, held_total }) => {
    const isMore = held_total > held.length;
    const some = isMore && !wantsAll ? ` These are ${held.length}: the newest of each kind.` : "";
    setText(total, held_total ? `${held_total} waiting.${some}` : "");
    more.hidden = !some;
    const now = isMore && wantsAll ? String([held_total, held[0].id]) : null;
    if (fetchedAt === (fetchedAt = now) && now) return;
    const all = now ? (await page.api.get("/api/desk/held")).held : held;
    if (fetchedAt === now) rows.show(all);
  };
  const more = smallButton("List them all", () => ((wantsAll = true), update(page.desk)));
  page.live.on("desk", update);
  return section(
    "Held posts",
    "Only you can see these. The filter misses things: take a worrying post to your safeguarding lead.",
    h("div", { class: "row held-total" }, total, more),
    rows.list,
  );
}

function phrases(page) {
  const answer = (id, label, allow) =>
    smallButton(label, () => page.api.post(`/api/desk/speech/${id}`, { allow }));
  const waiting = steadyList("No robot is waiting to speak.", (phrase) => [
    words(page, phrase),
    h(
      "div",
      { class: "row" },
      answer(phrase.id, "Allow", true),
      answer(phrase.id, "Dismiss", false),
    ),
  ]);
  const allowed = steadyList("None yet.", ({ id: text }) => [
    h("p", { class: "grow said", dir: "auto" }, text),
    smallButton("Withdraw", () => page.api.delete("/api/desk/speech", { text })),
  ]);
  page.live.on("desk", (desk) => {
    waiting.show(desk.speech);
    allowed.show(desk.allowed.map((id) => ({ id })));
  });
  return section(
    "Waiting to be spoken",
    "A robot says a phrase aloud, or shows a reply to other teams, only once you allow it.",
    waiting.list,
    h("h3", {}, "Allowed phrases"),
    allowed.list,
  );
}

function onShow(page) {
  const blank = h("div");
  const now = steadyList("No post is on the projector.", (post) => [
    words(page, post),
    decide(page, post, "Hide", "withdraw"),
  ]);
  const earlier = steadyList("None.", (post) => [
    words(page, post),
    decide(page, post, "Withdraw", "withdraw"),
  ]);
  page.live.on("desk", (desk) => {
    now.show(desk.shown ? [desk.shown] : []);
    earlier.show(desk.approved.filter(({ id }) => id !== desk.shown?.id));
    redraw(blank, desk.blank, (is) => is && notice("warn small", "The projector is blank now."));
  });
  const summary = h("summary", { class: "small" }, "Shown earlier, and so quoted in the report");
  return section("On the projector", "", now.list, blank, h("details", {}, summary, earlier.list));
}

function latest(page) {
  const show = (post) => smallButton("Show…", () => preview(page, post), { picture: "screen" });
  const draw = (post) => [
    words(page, post),
    post.is_on
      ? chip("rule", "On the projector")
      : [outcomeChip(post), page.isTeacher && show(post)],
  ];
  const rows = steadyList("No posts yet.", draw, { lively: true });
  page.live.on("desk", ({ recent, shown, blank }) =>
    // A running post's step is left out, or its row would be redrawn under a click.
    rows.show(recent.map((post) => ({ ...post, step: 0, is_on: !blank && post.id === shown?.id }))),
  );
  const advice = "Nothing that a student wrote reaches the projector until you show it.";
  return section("Latest posts", advice, rows.list);
}

/** Rule and list names are students' words too, so the teacher sees all that the room would. */
async function preview(page, { id, group }) {
  const post = await page.api.get(`/api/desk/posts/${id}`);
  const data = await new Api(group).get(`/api/posts/${id}/explanation`);
  openDialog({
    title: "Show this on the projector?",
    wide: true,
    body: [
      h("p", { class: "said", dir: "auto" }, h("strong", {}, post.text)),
      explanation(data, post.words),
      post.reply && notice("small", `Its reply is shown once you allow that phrase: ${post.reply}`),
    ],
    confirm: "Show it",
    submit: () => page.api.post(`/api/desk/posts/${id}`, { action: "approve" }),
  });
}
