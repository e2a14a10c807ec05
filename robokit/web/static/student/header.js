// The bar and banners: who we are, what the teacher has set, help, sound and the zip.

import { openDialog } from "../common/dialogs.js";
import {
  button,
  byId,
  h,
  iconButton,
  linkButton,
  notice,
  optional,
  redraw,
  setText,
} from "../common/dom.js";
import { hush, play } from "../common/speaker.js";
import { teamName } from "../common/team.js";
import { ticking } from "../common/ticking.js";
import { countdown } from "../common/wording.js";

export function mountHeader({ api, live }) {
  let silent = localStorage.getItem("silent") === "yes";

  function toggleSound() {
    silent = !silent;
    hush();
    draw();
    localStorage.setItem("silent", silent ? "yes" : "no");
  }

  function draw() {
    const { status, kit } = live.latest;
    if (!status || !kit) return;
    const { solo, team, colour, help, sound, viewer } = status;
    setText(byId("stop"), viewer === "helper" ? "Stop all" : "Stop");
    document.title = solo ? "robokit" : `${team} · robokit`;
    redraw(byId("team"), [team, kit.folder], () =>
      solo ? kit.folder.split(/[\\/]/).pop() : teamName({ team, colour }),
    );
    redraw(byId("tools"), { solo, help, sound, silent, viewer }, (state) =>
      tools(state, api, toggleSound),
    );
    redraw(byId("banners"), { ...status, sources: null, progress: null, help: null }, banners);
  }

  live.on("status", draw);
  live.on("kit", draw);
  live.on("robot", ({ robot }) => silent || play(robot));
}

function tools({ solo, help, sound, silent, viewer }, api, toggleSound) {
  const askHelp = () => api.post("/api/help", { wanted: !help });
  const soundLabel = silent ? "Turn sound on" : "Turn sound off";
  return [
    !solo &&
      viewer !== "helper" &&
      button(optional(help ? "Help is coming" : "Ask for help"), askHelp, {
        picture: "flag",
        "aria-pressed": String(help),
      }),
    !solo &&
      linkButton(optional("Take it home"), api.url("/api/kit.zip"), "download", { download: true }),
    !solo &&
      viewer === "student" &&
      iconButton("Leave team", "leave", () => askToLeave(api), { kind: "" }),
    sound && iconButton(soundLabel, silent ? "silent" : "sound", toggleSound, { kind: "" }),
  ];
}

function askToLeave(api) {
  openDialog({
    title: "Leave this team?",
    body: h("p", {}, "Its work stays. You will need a code to join a team again."),
    confirm: "Leave",
    submit: async () => {
      await api.post("/api/leave");
      location.replace("/");
    },
  });
}

function banners({
  solo,
  viewer,
  team,
  paused,
  muted,
  mode,
  driving,
  turn,
  place_in_line,
  notice: news,
}) {
  const banner = (tone, ...words) => notice(`banner ${tone}`, words);
  return [
    !solo &&
      viewer !== "student" &&
      banner(
        "rule",
        `You are looking in on the ${team}. `,
        h("a", { href: "/desk" }, "Back to the desk"),
      ),
    paused && banner("warn", "Paused. Eyes on your teacher."),
    muted && banner("bad", "Your teacher has muted your team, so you can’t post just now."),
    mode === "crowd" &&
      banner("list", "Crowd mode: the whole room is steering one robot, taking turns."),
    mode === "swap" &&
      banner("list", `Swap round: your posts now go to the ${driving} and their robot.`),
    turn &&
      banner(
        "good",
        `Your turn with ${turn.brick}: `,
        ticking((now) => `${countdown(turn.ends - now)} left`),
      ),
    place_in_line &&
      banner(
        "word",
        place_in_line === 1
          ? "You are next for a real robot."
          : `You are number ${place_in_line} in line for a real robot.`,
      ),
    news && banner("word", news),
  ];
}
