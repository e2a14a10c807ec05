// The finale on the projector: the post, the right move, and the scoreboard.

import { h, redraw } from "../common/dom.js";
import { teamName } from "../common/team.js";
import { count } from "../common/wording.js";

const CONFETTI = 80;
const ROWS_A_COLUMN = 16;
const REVEAL_SECONDS = 1.5;

export function mountFinale(screen, live) {
  const stage = h("section", { class: "finale", "aria-label": "Mission", hidden: true });
  screen.append(stage);
  live.on("finale", ({ board }) => {
    stage.hidden = !board;
    redraw(stage, board, () => board && drawBoard(board));
  });
}

const pointsOf = ({ right }) => right.filter(Boolean).length;

function drawBoard(board) {
  const { title, picture, is_over: isOver } = board;
  return [
    h(
      "div",
      { class: "finale-stage" },
      h("h1", {}, title),
      h("div", { role: "status" }, isOver ? drawEnding(board) : drawPost(board)),
      h("img", { src: picture, alt: "The arena, with the right move" }),
    ),
    drawScores(board),
    isOver && drawConfetti(board.teams),
  ];
}

function drawPost({ story, post, wanted, played, to_go: toGo, teams }) {
  if (!played) return h("p", { class: "finale-big" }, story);
  const right = teams.filter((team) => team.right.at(-1)).length;
  return [
    h("p", {}, `Post ${played} of ${played + toGo}`),
    h("p", { class: "finale-big finale-post", dir: "auto" }, `“${post}”`),
    h(
      "p",
      { class: "finale-answer" },
      "The right move: ",
      h("strong", {}, wanted),
      `. ${right} of ${count(teams.length, "robot")} did it.`,
    ),
  ];
}

function drawEnding({ teams, played, is_ranked: isRanked }) {
  const points = teams.map(pointsOf);
  const best = Math.max(0, ...points);
  const total = points.reduce((sum, each) => sum + each, 0);
  const winners = teams.filter((team) => pointsOf(team) === best).map(({ team }) => team);
  const isWon = isRanked && best > 0 && winners.length < teams.length;
  const names = new Intl.ListFormat("en-GB").format(winners);
  return [
    h(
      "p",
      { class: "finale-big finale-post" },
      isWon ? `The ${names} win!` : "Well done, everybody!",
    ),
    h("p", {}, `Together you scored ${total} out of ${played * teams.length}.`),
  ];
}

function drawScores({ teams, played, to_go: toGo, is_ranked: isRanked, is_over: isOver }) {
  // Until the end, rows are in the order from before this post, so as not to give its result away.
  const standing = ({ right }) => pointsOf({ right: isOver ? right : right.slice(0, -1) });
  const rows = isRanked ? teams.toSorted((a, b) => standing(b) - standing(a)) : teams;
  const list = h(
    "ol",
    { class: `finale-scores ${isOver ? "" : "revealing"}` },
    rows.map((team, place) => {
      const row = drawRow(team, isOver ? 0 : toGo, isRanked && played > 0);
      row.style.setProperty("--delay", `${REVEAL_SECONDS * (1 + place / rows.length)}s`);
      return row;
    }),
  );
  const columns = Math.ceil(teams.length / ROWS_A_COLUMN) || 1;
  list.style.setProperty("--rows", Math.ceil(teams.length / columns) || 1);
  list.style.setProperty("--columns", columns);
  return list;
}

function drawRow(team, toGo, showsPoints) {
  const cell = (isRight, at) =>
    h(
      "i",
      { class: `${isRight ? "right" : "wrong"} ${at === team.right.length - 1 ? "latest" : ""}` },
      isRight ? "✓" : "✗",
    );
  return h(
    "li",
    {},
    teamName(team),
    h(
      "span",
      { class: "finale-cells" },
      team.right.map(cell),
      Array.from({ length: toGo }, () => h("i")),
    ),
    showsPoints && h("strong", { class: "latest" }, pointsOf(team)),
  );
}

function drawConfetti(teams) {
  const piece = (_, at) => {
    const paper = h("i");
    paper.style.setProperty("--team", teams[at % teams.length]?.colour ?? "gold");
    paper.style.left = `${Math.random() * 100}%`;
    paper.style.animationDelay = `${Math.random() * 3}s`;
    return paper;
  };
  return h(
    "div",
    { class: "confetti", "aria-hidden": true },
    Array.from({ length: CONFETTI }, piece),
  );
}
