// The projector. The server sends it nothing that a student wrote unless the teacher approved it.

import { Api } from "../common/api.js";
import { button, byId, fill, h, notice, redraw } from "../common/dom.js";
import { explanation } from "../common/explanation.js";
import { Live } from "../common/live.js";
import { hush, play } from "../common/speaker.js";
import { ticking } from "../common/ticking.js";
import { countdown } from "../common/wording.js";
import { mountFinale } from "../course/finale-board.js";
import { Stations } from "./stations.js";

const MOST_NAMES = 4;
const SMALLEST_FIT = 0.4;

const live = new Live("/ws/projector");
const stations = new Stations(byId("stations"));
mountFinale(byId("screen"), live);
let blank = false;
let serverBlank;

function showBlank(wanted) {
  blank = wanted;
  document.body.classList.toggle("blank", blank);
  byId("unblank").hidden = !blank;
  if (!blank) return;
  hush();
  byId("unblank").focus();
}

/** The screen goes dark at once, whether or not the server can be reached. */
const toggleBlank = () => {
  showBlank(!blank);
  return new Api().post("/api/projector", { blank });
};

function news({ paused, mode, turn, next, bricks, line }) {
  const names = (teams) =>
    teams.slice(0, MOST_NAMES).join(", ") + (teams.length > MOST_NAMES ? "…" : "");
  const lent = ({ name, team, ends }) =>
    team &&
    h(
      "p",
      {},
      `${name}: `,
      h("strong", {}, team),
      " ",
      ends && ticking((now) => countdown(ends - now)),
    );
  return [
    paused && notice("warn headline", "Paused"),
    mode === "crowd" &&
      notice(
        "list",
        h("p", { class: "headline" }, turn || "Post to steer!"),
        next.length > 0 && h("p", {}, `Next: ${names(next)}`),
      ),
    mode === "swap" && notice("list", h("p", { class: "headline" }, "Swap round")),
    (bricks.some(({ team }) => team) || line.length > 0) &&
      notice(
        "step small",
        bricks.map(lent),
        line.length > 0 && h("p", {}, `Next for a real robot: ${names(line)}`),
      ),
  ];
}

function invitation([address, qr]) {
  const [host, port] = address.split(/(?=:\d+$)/);
  return [
    h("img", { src: qr, alt: "QR code of the address" }),
    h(
      "p",
      {},
      "Scan, or go to",
      h("strong", { class: "address" }, host, h("wbr"), port),
      "and type the code on your card.",
    ),
  ];
}

function explained(shown) {
  return (
    shown && [
      h(
        "div",
        {},
        h("p", { class: "soft" }, `${shown.team} posted`),
        h("h2", {}, `“${shown.post.text}”`),
        shown.post.reply && h("p", { dir: "auto" }, `The robot replied: “${shown.post.reply}”`),
      ),
      explanation(shown.explanation, shown.post.words),
    ]
  );
}

/** Nobody scrolls a projector, so a long explanation is set smaller until it fits. */
function fitShown() {
  const card = byId("shown");
  for (let size = 1; size > SMALLEST_FIT; size *= 0.92) {
    card.style.setProperty("--fit", size);
    if (card.scrollHeight <= card.clientHeight) return;
  }
}

addEventListener("resize", fitShown);
live.on("projector", (state) => {
  const { paused, mode, turn, next, bricks, line, shown } = state;
  if (state.blank !== serverBlank) showBlank((serverBlank = state.blank));
  stations.show(state.stations);
  redraw(byId("news"), { paused, mode, turn, next, bricks, line }, news);
  redraw(byId("invitation"), [state.address, state.qr], invitation);
  redraw(byId("shown"), [shown?.post.id, shown?.post.reply], () => explained(shown));
  byId("shown").hidden = !shown;
  fitShown();
});
live.on("arena", ({ station, arena }) => stations.at(station).view.setArena(arena));
live.on("robot", ({ station, robot }) => {
  stations.at(station).setRobot(robot);
  if (!blank && stations.alone) play(robot); // Fourteen robots beeping from one loudspeaker say nothing.
});

fill(byId("keys"), button(["Blank", h("kbd", {}, "B")], toggleBlank));
byId("unblank").addEventListener("click", toggleBlank);
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
  // A presenter's clicker sends a full stop for its blanking button.
  if (["b", "B", "."].includes(key) && !(ctrlKey || metaKey || altKey || repeat)) toggleBlank();
});
