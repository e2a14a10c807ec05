// The teacher's desk. Classroom helpers see it too, with fewer controls.

import { Api } from "../common/api.js";
import { toast } from "../common/dialogs.js";
import { button, byId, notice, optional, redraw, setText } from "../common/dom.js";
import { Live } from "../common/live.js";
import { Tabs } from "../common/tabs.js";
import tabs from "./tabs.js";

const api = new Api();
const live = new Live("/ws/desk");

/** What the desk's tabs share. */
const page = {
  api,
  live,
  get desk() {
    return live.latest.desk;
  },
  get isTeacher() {
    return this.desk.viewer === "teacher";
  },
  group: (id) =>
    page.desk.groups.find((group) => group.id === id) ?? { id, team: "The whole room" },
  act: (path, body) => api.post(`/api/desk/${path}`, body),
};

function tools({ paused, locked, sound }) {
  const toggle = (label, picture, pressed, change) =>
    button(optional(label), () => page.act("room", change), {
      picture,
      title: label,
      "aria-pressed": String(pressed),
    });
  return (
    page.isTeacher && [
      toggle("Pause", "pause", paused, { paused: !paused }),
      toggle("Lock room", "lock", locked, { locked: !locked }),
      toggle("Silence", "silent", !sound, { sound: !sound }),
    ]
  );
}

function banners({ paused, locked, filter_warning, expired }) {
  return [
    filter_warning && notice("banner bad", filter_warning),
    expired &&
      page.isTeacher &&
      notice("banner warn", "Some join codes have expired. Open Join cards to make new ones."),
    paused && notice("banner warn", "Paused: no post moves a robot until Pause is pressed again."),
    locked && notice("banner word", "The room is locked: no new device can join."),
  ];
}

byId("stop").addEventListener("click", async () => {
  await page.act("stop");
  toast("Every robot has been stopped.");
});
live.on("desk", ({ paused, locked, sound, groups, filter_warning }) => {
  const calls = groups.filter(({ help }) => help).length;
  document.title = `${calls ? `(${calls}) ` : ""}Desk · robokit`;
  setText(byId("title"), page.isTeacher ? "Desk" : "Helper’s desk");
  redraw(byId("tools"), { paused, locked, sound }, tools);
  const expired = groups.some(({ code_expired }) => code_expired);
  redraw(byId("banners"), { paused, locked, filter_warning, expired }, banners);
});
await live.first("desk");
page.tabs = new Tabs(byId("tabs"), tabs, page);
