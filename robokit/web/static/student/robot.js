// The robot's side of the page: the arena, its moves in words, its readings, and a real brick's link.

import { ArenaView } from "/simulator/view.js";
import { editArena, hasUnsavedArena } from "../arena/editor.js";
import { chip, fill, h, iconButton, notice, redraw, setText, smallButton } from "../common/dom.js";
import { menu } from "../common/menu.js";
import { doingInWords, placeInWords } from "../common/pose.js";
import { now } from "../common/ticking.js";

const OWN_COLOUR = "#ff7a2f";
const DRAWN_ARENAS = { own: "Your own", class: "From your teacher" };
const NOTHING_SEEN_CM = 255;
const READINGS = {
  distance: (cm) => (cm >= NOTHING_SEEN_CM ? "far" : `${Math.round(cm)} cm`),
  colour: String,
  reflection: (percent) => `${Math.round(percent)}%`,
  touching: (yes) => (yes ? "yes" : "no"),
  heading: (degrees) => `${Math.round(degrees)}°`,
};

export function mountRobot(stage, page) {
  const { live } = page;
  const doing = h("p", { id: "doing", class: "doing grow", role: "status", dir: "auto" });
  const heard = h("p", { class: "unseen", role: "status" });
  const floor = h("div", { role: "img", "aria-label": "The robot in its arena, seen from above" });
  const link = h("div", { class: "brick small", role: "status" });
  const readings = h("dl", { class: "readings" });
  const view = new ArenaView(floor);
  const top = h("div", { class: "row robot-top" }, doing, controls(stage, page, view));
  fill(stage, h("div", { class: "robot-live" }, top, floor, link, readings, heard));
  page.arena = view;

  let laidAt = Infinity;
  // A post names its things by their places in the arena that it met.
  page.lightUp = ({ things, time, choices }) =>
    view.highlight(time >= laidAt || choices.length ? things : []);

  page.forgetThings = () => {
    laidAt = now();
    view.highlight([]);
  };

  live.on("status", ({ solo, mode, colour }) =>
    view.setColour(solo || mode !== "own" ? OWN_COLOUR : colour),
  );
  live.on("arena", ({ arena }) => {
    page.forgetThings();
    view.setArena(arena);
  });
  live.on("robot", ({ robot }) => {
    view.setFrame(robot);
    for (const { text } of robot.sounds) if (text) setText(heard, `The robot says: ${text}`);
    setText(doing, doingInWords(robot) || placeInWords(robot.pose));
    redraw(readings, robot.readings, drawReadings);
    const volts = robot.link?.battery_volts?.toFixed(1);
    redraw(link, robot.link && { ...robot.link, name: robot.name, battery_volts: volts }, drawLink);
  });
}

/** Only those that would work: in a round the robot is not the group's own to change. */
function controls(stage, page, view) {
  const { api, live } = page;
  const arenas = arenaMenu(page);
  const edit = async () => {
    await editArena(stage, page);
    editButton.focus();
  };
  const editButton = smallButton("Edit", edit, {
    picture: "pencil",
    "aria-label": "Edit the arena",
  });
  live.first("status").then(() => hasUnsavedArena(page) && edit());
  const reset = async () => {
    await api.post("/api/reset");
    page.forgetThings();
  };
  const resetButton = smallButton("Reset", reset, { picture: "reset" });
  const offer = () => {
    const { mode, viewer } = page.status;
    const simulated = live.latest.robot?.robot.kind === "sim";
    arenas.hidden = !page.mayWrite || !simulated || (mode !== "own" && viewer !== "teacher");
    editButton.hidden = arenas.hidden;
    resetButton.hidden = !page.mayWrite || (mode === "crowd" && viewer !== "teacher");
  };
  live.on("status", offer);
  live.on("robot", offer);
  return h(
    "div",
    { class: "arena-controls row" },
    arenas,
    editButton,
    closeUpButton(view),
    resetButton,
  );
}

function arenaMenu({ api, live }) {
  const title = h("span", { dir: "auto" }, "Arena");
  const choice = (name) => [
    DRAWN_ARENAS[name] ?? name[0].toUpperCase() + name.slice(1),
    () => api.post("/api/arena", { name }),
  ];
  const choices = async () => (await api.get("/api/arenas")).arenas.map(choice);
  live.on("arena", ({ arena }) => setText(title, arena.title || "Arena"));
  return menu(title, choices, { title: "Change the arena" });
}

function closeUpButton(view) {
  const toggle = (self) => view.setCloseUp((self.ariaPressed = self.ariaPressed !== "true"));
  return iconButton("Close-up", "zoom", toggle, { kind: "small", "aria-pressed": "false" });
}

function drawReadings(values) {
  return Object.entries(READINGS).map(([name, write]) =>
    h(
      "div",
      {},
      h("dt", {}, name),
      h("dd", {}, values?.[name] == null ? "–" : write(values[name])),
    ),
  );
}

function drawLink(link) {
  if (!link) return null;
  const { name, state, message, battery_volts: volts, battery_low: low, ports } = link;
  const plugged = Object.entries(ports ?? {}).map(([port, part]) => `${port}: ${part}`);
  const connected = state === "connected";
  return [
    h(
      "div",
      { class: "row" },
      h("strong", {}, name),
      chip(connected ? "good" : "bad", connected ? "connected" : "reconnecting…"),
      volts != null &&
        chip(
          low ? "bad" : "neutral",
          low ? "battery low " : "battery ",
          h("span", { "aria-live": "off" }, `${volts} V`),
        ),
      h("details", { class: "soft" }, h("summary", {}, "Ports"), plugged.join(" · ")),
    ),
    message && notice(connected ? "warn" : "bad", message),
  ];
}
