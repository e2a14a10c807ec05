// Real robots, those in sight, and the line of teams waiting for a timed turn on one.

import {
  aside,
  button,
  chip,
  field,
  fill,
  h,
  keyedList,
  options,
  redraw,
  setText,
  smallButton,
} from "../common/dom.js";
import { teamName } from "../common/team.js";
import { ticking } from "../common/ticking.js";
import { countdown } from "../common/wording.js";
import { actionForm, section, teamChooser } from "./parts.js";

const CROWD = 0;
const NONE_IN_SIGHT = "No other robot is in sight. Switch one on, and plug it in or bring it near.";

export default {
  id: "bricks",
  label: "Real robots",
  icon: "robot",
  mount(panel, page) {
    const bricks = h("ul", {
      class: "plain rows",
      "data-empty": "No robot is connected, so every team has its simulator.",
    });
    const line = h("ol", { class: "plain rows", "data-empty": "Nobody is waiting." });
    const showBricks = keyedList(bricks, (brick) => brickRow(page, brick));
    const finder = page.isTeacher && robotFinder(page);
    panel.append(
      h(
        "div",
        { class: "columns" },
        section(
          "Robots",
          "Keep robots on the floor. Stop all halts these too.",
          bricks,
          finder && [finder.element, connectForm(page)],
        ),
        section(
          "The line",
          "Each free robot goes to the next team, for one timed turn.",
          line,
          page.isTeacher && lineForms(page),
        ),
      ),
    );
    page.live.on("desk", (desk) => {
      showBricks(desk.bricks);
      redraw(line, desk.line, (ids) => ids.map((id, place) => waitingRow(page, id, place)));
    });
    return { shown: finder ? finder.search : undefined };
  },
};

/** The robots that the teacher's computer can see, each with a button that connects it. */
function robotFinder(page) {
  const found = h("ul", { class: "plain rows" });
  const notes = h("div", { class: "stack tight soft small", role: "status" });
  const row = ({ address, kind }) => {
    const connect = async () => {
      await page.api.post("/api/desk/bricks", { address });
      element.remove();
    };
    const about = h("span", { class: "grow" }, h("strong", {}, kind), ` ${address}`);
    const element = h("li", {}, actionForm("Use it", connect, about));
    return element;
  };
  const search = async () => {
    fill(notes, h("p", {}, "Looking…"));
    const nearby = await page.api.post("/api/desk/bricks/search").finally(() => fill(notes));
    const none = nearby.robots.length ? [] : [NONE_IN_SIGHT];
    fill(found, nearby.robots.map(row));
    fill(
      notes,
      [...none, ...nearby.notes].map((note) => h("p", {}, note)),
    );
  };
  const title = h("h3", { class: "grow" }, "In sight of this computer");
  const top = h("div", { class: "row" }, title, smallButton("Look again", search));
  return { element: h("div", { class: "stack tight" }, top, found, notes), search };
}

function connectForm(page) {
  const address = h("input", {
    required: true,
    placeholder: "ev3dev.local",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const connect = async () => {
    await page.api.post("/api/desk/bricks", { address: address.value });
    address.value = "";
  };
  return actionForm("Connect", connect, field("Or a robot’s address", address));
}

/** Which arena is laid out on the floor under a robot. */
function matChooser(page, id) {
  const lay = () => page.api.post(`/api/desk/bricks/${id}/mat`, { name: select.value });
  const select = h("select", { onchange: lay }, options([["", "Bare floor"]]));
  const filled = (async () => {
    const names = await page.api.get("/api/desk/mats");
    select.append(...options(names.map((name) => [name, name[0].toUpperCase() + name.slice(1)])));
  })();
  let shown;
  const show = async (mat) => {
    if (mat === shown) return;
    shown = mat;
    await filled;
    select.value = mat;
  };
  return { element: field("Its mat (put it at the start first)", select), show };
}

function brickRow(page, { id, name, address }) {
  const lend = (group) => page.api.post(`/api/desk/bricks/${id}/lend`, { group });
  const turn = h("div", { class: "row" });
  const state = h("span");
  const team = teamChooser(page, [[CROWD, "The crowd"]], { "aria-label": `Who gets ${name}` });
  team.selectedIndex = 1;
  const lending = actionForm("Lend now", () => lend(Number(team.value)), team);
  lending.append(
    button("Disconnect", () => page.api.delete(`/api/desk/bricks/${id}`), { kind: "quiet" }),
  );
  const mat = page.isTeacher && matChooser(page, id);
  const element = h(
    "li",
    { class: "stack tight" },
    turn,
    aside(`${address} · `, state),
    mat && [lending, h("div", { class: "row" }, mat.element)],
  );
  const update = ({ connected, group, ends, ...brick }) => {
    setText(state, brick.state);
    if (mat) mat.show(brick.mat);
    redraw(turn, [connected, group, ends], () => [
      h("h3", { class: "grow" }, name),
      !connected && chip("bad", "link lost"),
      group === null ? chip("good", "free") : teamName(page.group(group)),
      ends &&
        chip(
          "step",
          ticking((now) => `${countdown(ends - now)} left`),
        ),
      group !== null && page.isTeacher && smallButton("End turn", () => lend(null)),
    ]);
  };
  return { element, update };
}

function waitingRow(page, id, place) {
  const others = () => page.desk.line.filter((other) => other !== id);
  return h(
    "li",
    { class: "row" },
    h("span", { class: "grow" }, `${place + 1}. `, teamName(page.group(id))),
    page.isTeacher && [
      place > 0 &&
        smallButton("To the front", () => page.act("line", { groups: [id, ...others()] })),
      smallButton("Remove", () => page.act("line", { groups: others() })),
    ],
  );
}

function lineForms(page) {
  const team = teamChooser(page, [["", "Every team that has joined"]]);
  const add = () => {
    const { groups, line, bricks } = page.desk;
    const ready = groups.filter(
      ({ id, devices }) => devices.length && !bricks.some(({ group }) => group === id),
    );
    const more = team.value ? [Number(team.value)] : ready.map(({ id }) => id);
    return page.api.post("/api/desk/line", { groups: [...new Set([...line, ...more])] });
  };
  const minutes = h("input", {
    type: "number",
    min: 1,
    max: 120,
    required: true,
    value: page.desk.turn_minutes,
    onchange: () =>
      minutes.reportValidity() && page.act("room", { turn_minutes: minutes.valueAsNumber }),
  });
  return [
    actionForm("Add to the line", add, field("Team", team)),
    h("div", { class: "row" }, field("Minutes in a turn", minutes)),
  ];
}
