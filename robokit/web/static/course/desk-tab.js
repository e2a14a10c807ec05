// The desk's Course tab: every team against every lesson, catching a team up, and the marks.

import { Api } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { button, chip, h, linkButton, redraw, smallButton } from "../common/dom.js";
import { teamName } from "../common/team.js";
import { count } from "../common/wording.js";
import { section } from "../desk/parts.js";
import { askCatchUp, listChanges } from "./catch-up.js";
import { finaleControls } from "./finale-desk.js";

const ADVICE =
  "A team’s open lesson is shaded. ✓ is a pass, and 2/5 means that two of five parts passed at the last check. “Given” means that Catch up did the lesson for them.";

export default {
  id: "course",
  label: "Course",
  icon: "book",
  mount(panel, page) {
    const grid = h("div", {
      class: "course-grid",
      tabindex: 0,
      role: "group",
      "aria-label": "Progress",
    });
    let lessons = null;
    const draw = () => {
      const groups = page.desk.groups.map(({ id, team, colour, progress }) => ({
        id,
        team,
        colour,
        progress: { ...progress, sheet_edits: null, finale: null },
      }));
      if (lessons) redraw(grid, [lessons, groups], () => drawGrid(page, lessons, groups));
    };
    const marks = linkButton("Download marks", "/api/desk/marks.csv", "download", {
      download: true,
    });
    const joined = () => page.desk.groups.filter(({ devices }) => devices.length > 0);
    const everyone = button("Catch up every team…", () => lessons && catchUp(lessons, joined()));
    const finale = page.isTeacher ? finaleControls() : null;
    if (finale) panel.append(finale.element);
    panel.append(
      section(
        "Progress",
        ADVICE,
        grid,
        page.isTeacher && h("p", { class: "row" }, marks, everyone),
      ),
    );
    page.live.on("desk", draw);
    return {
      shown: async () => {
        ({ lessons } = await new Api(page.desk.groups[0].id).get("/api/course"));
        draw();
        await finale?.refresh();
      },
    };
  },
};

function drawGrid(page, lessons, groups) {
  const heading = ({ label, title }) =>
    h("th", { scope: "col" }, h("strong", {}, label.replace("Lesson ", "")), h("br"), title);
  const row = (group) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, teamName(group), drawActions(page, lessons, group)),
      lessons.map(({ name }) => drawCell(name, group.progress)),
    );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Team"), lessons.map(heading))),
    h("tbody", {}, groups.map(row)),
  );
}

function drawActions(page, lessons, group) {
  const { catch_ups: times, last_catch_up: note } = group.progress;
  const tell = () =>
    openDialog({
      title: `The last catch-up of the ${group.team}`,
      body: [h("p", {}, new Date(note.time * 1000).toLocaleString()), listChanges(note)],
    });
  return h(
    "div",
    { class: "row" },
    page.isTeacher &&
      smallButton("Catch up…", () => catchUp(lessons, [group]), {
        "aria-label": `Catch up ${group.team}`,
      }),
    note && button(count(times, "catch-up"), tell, { kind: "small quiet" }),
  );
}

function drawCell(name, { lesson, passed = [], given = [], scores = {}, hints = {} }) {
  const result = given.includes(name)
    ? chip("neutral", "given")
    : passed.includes(name)
      ? h("span", { class: "chip good", role: "img", "aria-label": "passed" }, "✓")
      : scores[name] && chip("warn", scores[name]);
  return h(
    "td",
    { "aria-current": name === lesson && "step" },
    result,
    hints[name] > 0 && h("div", { class: "soft small" }, count(hints[name], "hint")),
  );
}

function catchUp(lessons, groups) {
  const at = Math.max(
    0,
    lessons.findIndex(({ name }) => name === groups[0]?.progress.lesson),
  );
  askCatchUp({
    teams: groups.map(({ id, team }) => ({ api: new Api(id), team })),
    lessons,
    name: (lessons[at + 1] ?? lessons[at]).name,
    who: groups.length === 1 ? groups[0].team : count(groups.length, "team"),
  });
}
