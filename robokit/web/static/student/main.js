// The student's page, which is also the page of `robokit run`.

import { Api } from "../common/api.js";
import { byId } from "../common/dom.js";
import { Live } from "../common/live.js";
import { hush } from "../common/speaker.js";
import { Tabs } from "../common/tabs.js";
import { mountComposer } from "./composer.js";
import { mountHeader } from "./header.js";
import { mountRobot } from "./robot.js";
import { mountSuggestions } from "./suggestions.js";
import tabs from "./tabs.js";

const api = new Api(new URLSearchParams(location.search).get("group"));
const live = new Live(api.url("/ws"));

/**
 * What the parts of the page share. The composer adds `post`, the editor `editor` and `edit`, and
 * the robot `arena` and `lightUp`.
 */
const page = {
  api,
  live,
  get status() {
    return live.latest.status;
  },
  /** A helper who looks in may only look. */
  get mayWrite() {
    return this.status.viewer !== "helper";
  },
  explain: (post) => api.get(`/api/posts/${post.id}/explanation`),
};

byId("stop").addEventListener("click", () => {
  hush();
  return api.post(page.status?.viewer === "helper" ? "/api/desk/stop" : "/api/stop");
});
mountHeader(page);
mountRobot(byId("robot"), page);
mountComposer(page);
mountSuggestions(page);

// The server sends these two before any post, so the tabs miss nothing.
await Promise.all([live.first("status"), live.first("kit")]);
page.tabs = new Tabs(byId("tabs"), tabs, page);

// The same address can come back serving another kit or class, to which open files must not be
// saved.
const { identity } = page.status;
live.on("status", (status) => status.identity === identity || location.reload());
