// The learning curve: the score as posts are labelled, least certain first and in random order.

import { aside, h, svg } from "../common/dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 288, 10, 130];
const ORDERS = { least_certain: "least certain first", random: "random order" };

export function learningCurve(curve) {
  const x = (posts) => LEFT + ((RIGHT - LEFT) * posts) / curve.posts.at(-1);
  const y = (score) => BOTTOM - (BOTTOM - TOP) * score;
  const inWords = Object.entries(ORDERS).map(
    ([order, name]) => `${name}: ${curve[order].map((score) => score.toFixed(2)).join(", ")}`,
  );
  const chart = svg(
    "svg",
    {
      viewBox: "0 0 300 150",
      class: "curve",
      role: "img",
      "aria-label": `Macro-F1 after ${curve.posts.join(", ")} posts. ${inWords.join(". ")}`,
    },
    [0, 0.5, 1].map((score) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(score), y2: y(score) }),
      svg("text", { x: LEFT - 14, y: y(score) + 4 }, score),
    ]),
    curve.posts.map((posts) => svg("text", { x: x(posts), y: BOTTOM + 15 }, posts)),
    Object.keys(ORDERS).map((order) =>
      svg("polyline", {
        class: order,
        points: curve.posts.map((posts, at) => `${x(posts)},${y(curve[order][at])}`).join(" "),
      }),
    ),
  );
  return [
    chart,
    aside(
      "Macro-F1 by posts labelled: ",
      Object.entries(ORDERS).map(([order, name]) =>
        h("span", { class: `curve-key ${order}` }, name),
      ),
    ),
  ];
}
