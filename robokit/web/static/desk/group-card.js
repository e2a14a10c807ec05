// One team on the desk: its robot, progress, last error and idle time, and what can be done for it.

import { openDialog } from "../common/dialogs.js";
import { aside, button, chip, h, linkButton, redraw, setText, smallButton } from "../common/dom.js";
import { doingInWords, placeInWords } from "../common/pose.js";
import { teamName } from "../common/team.js";
import { ticking } from "../common/ticking.js";
import { count, duration } from "../common/wording.js";
import { steadyList } from "./steady-list.js";

const IDLE_SECONDS = 30;
const DEVICE_ADVICE =
  "Posts name the device that wrote them. A removed device can join again with the code: to keep it out, give the team a new code too.";
const SHOW_DRAWING = "Show their trail, pen drawing and own arena on the projector";

export function groupCard(page) {
  const head = h("div", { class: "row" });
  const robot = h("p", { class: "small one-line" });
  const facts = h("div", { class: "stack tight grow" });
  const buttons = h("div", { class: "row" });
  const element = h("li", { class: "card group stack tight" }, head, robot, facts, buttons);

  function update(group) {
    const { id, help, muted, devices, code, progress, posts, last_active, last_error, kit_live } =
      group;
    element.classList.toggle("needs-help", help);
    element.classList.toggle("absent", !devices.length);
    redraw(head, [help, devices, code, group.code_expired], () => drawHead(page, group));
    setText(
      robot,
      !devices.length && !posts
        ? "Not joined yet"
        : doingInWords(group.robot) || placeInWords(group.robot),
    );
    redraw(
      facts,
      [progress, posts, last_active, last_error, kit_live, muted, group.robot.name, group.steers],
      () => drawFacts(group),
    );
    redraw(buttons, muted, () => [
      linkButton("Look in", `/?group=${id}`, null, { class: "button small", target: "_blank" }),
      page.isTeacher &&
        smallButton("Mute", () => page.act(`groups/${id}`, { muted: !muted }), {
          "aria-pressed": String(muted),
        }),
      page.isTeacher && smallButton("More…", () => manage(page, id)),
    ]);
  }
  return { element, update };
}

function drawHead(page, group) {
  const online = group.devices.filter((device) => device.online).length;
  const helped = () => page.act(`groups/${group.id}`, { help: false });
  let state = chip(online ? "good" : "neutral", `${online} online`);
  if (!group.devices.length) state = h("code", { class: "soft" }, group.code);
  if (!group.devices.length && group.code_expired) state = chip("bad", "code expired");
  if (group.help)
    state = button("Help!", helped, {
      kind: "small primary",
      picture: "flag",
      title: "Press when you have helped them",
    });
  return [h("h2", { class: "grow" }, teamName(group)), state];
}

function drawFacts({ progress, posts, last_active, last_error, kit_live, muted, robot, steers }) {
  const idle = (now) =>
    now - last_active < IDLE_SECONDS ? "active" : `idle ${duration(now - last_active)}`;
  return [
    h(
      "p",
      { class: "chips" },
      progress.label && chip("rule", progress.label),
      robot.kind === "ev3" && chip("step", robot.name),
      steers && chip("list", `steers the ${steers}’ robot`),
      posts > 0 && chip("neutral", count(posts, "post")),
      last_active && chip("neutral", ticking(idle)),
      !kit_live && chip("bad", "kit broken"),
      muted && chip("warn", "muted"),
    ),
    last_error && h("p", { class: "last-error small", title: last_error }, last_error),
  ];
}

function manage(page, id) {
  const code = h("span", { class: "grow" });
  const devices = steadyList("No device has joined.", (device) => [
    h("span", { class: "grow" }, device.name),
    chip(device.online ? "good" : "neutral", device.online ? "online" : "away"),
    smallButton("Remove", () => page.api.delete(`/api/desk/devices/${device.id}`), {
      "aria-label": `Remove ${device.name}`,
    }),
  ]);
  const drawing = h("input", {
    type: "checkbox",
    checked: page.group(id).show_drawing,
    onchange: () => page.act(`groups/${id}`, { show_drawing: drawing.checked }),
  });
  const newCode = smallButton("New code", () => page.api.post(`/api/desk/groups/${id}/code`));
  const body = [
    h("div", { class: "row" }, code, newCode),
    devices.list,
    aside(DEVICE_ADVICE),
    h("label", { class: "row" }, drawing, h("span", { class: "grow" }, SHOW_DRAWING)),
  ];
  const stopListening = page.live.on("desk", () => {
    const group = page.group(id);
    devices.show(group.devices);
    redraw(code, [group.code, group.code_expired], () => [
      "Code ",
      h("code", { class: "address" }, group.code),
      group.code_expired && [" ", chip("bad", "expired")],
    ]);
  });
  openDialog({ title: page.group(id).team, body }).addEventListener("close", stopListening);
}
