// The teacher's controls for the finale.

import { Api } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { aside, button, field, h, notice, options, redraw, smallButton } from "../common/dom.js";
import { count } from "../common/wording.js";
import { actionForm, section } from "../desk/parts.js";

const ADVICE =
  "Every team’s kit meets the same unseen posts, with a scoreboard on the projector. Teams may mend their kits between posts.";

export function finaleControls() {
  const api = new Api();
  const controls = h("div", { class: "stack" });
  let choices;
  const show = ({ board }) =>
    redraw(controls, [board, choices], () => (board ? drawGame(board, act, api) : drawStart()));
  const act = async (action, body) => show(await api.post(`/api/desk/finale/${action}`, body));

  function drawStart() {
    const label = ({ title, after }) => (after ? `${title} (after ${after})` : title);
    const mission = h("select", {}, options(choices.missions.map((one) => [one.name, label(one)])));
    const ranked = h("input", { type: "checkbox", checked: true });
    return [
      choices.problems.map((problem) => notice("bad small", problem)),
      actionForm(
        "Start the mission",
        () => act("start", { mission: mission.value, ranked: ranked.checked }),
        field("Mission", mission),
        h("label", { class: "row" }, ranked, "Rank the teams"),
      ),
    ];
  }

  return {
    element: section("Finale", ADVICE, controls),
    async refresh() {
      choices = await api.get("/api/desk/missions");
      show(await api.get("/api/desk/finale"));
    },
  };
}

function drawGame(board, act, api) {
  const { title, post, wanted, played, to_go: toGo, teams, is_over: isOver } = board;
  const play = (body) => act("play", { number: played + 1, ...body });
  const right = teams.filter((team) => team.right.at(-1)).length;
  const buttons = isOver
    ? button("Take it off the projector", () => act("put-away"))
    : [
        toGo > 0 && button(`Next post (${toGo} left)`, () => play(), { kind: "primary" }),
        button("One of the room’s posts…", () => offer(api, play)),
        button("Finish", () => act("finish"), { kind: toGo ? "" : "primary" }),
      ];
  // The buttons come first, so that a longer post does not move them.
  return [
    h("div", { class: "row" }, buttons),
    h(
      "p",
      { role: "status" },
      h("strong", {}, `${title}. `),
      played > 0
        ? `“${post}” should ${wanted}. ${right} of ${count(teams.length, "team")} got it.`
        : "It is on the projector.",
    ),
  ];
}

async function offer(api, play) {
  const { offers } = await api.get("/api/desk/finale/offers");
  const row = ({ id, post, wanted }) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, h("strong", { dir: "auto" }, post), ` should ${wanted}`),
      smallButton("Show and play", () => play({ post: id }).then(() => dialog.close())),
    );
  const dialog = openDialog({
    title: "The room’s latest posts",
    wide: true,
    body: [
      aside(
        "The one that you choose goes on the projector. The right move is what robokit’s english kit does from the start, so check that you agree.",
      ),
      h(
        "ul",
        { class: "plain rows", "data-empty": "No post has a clear answer yet." },
        offers.map(row),
      ),
    ],
  });
}
