// The Learn tab, for a group's page and for the desk: tools that work on the log of posts.

import { field, h, smallButton } from "../common/dom.js";
import { teamChooser } from "../desk/parts.js";
import contest from "./contest.js";
import neighbours from "./neighbours.js";
import nextWord from "./next-word.js";
import report from "./report.js";
import search from "./search.js";
import suggestions from "./suggestions.js";
import teach from "./teach.js";

const GATHER_MS = 500;
const TOOLS = [suggestions, search, report, teach, neighbours, contest, nextWord];

/**
 * Each tool is {label, mount(element, log)}, and mount may give a function to call when it shows.
 * `log` reaches the routes for this group's log, or for the class's.
 */
function mountTools(panel, log, ...extras) {
  let current;
  const tools = TOOLS.map(({ label, mount }) => {
    const element = h("div", { class: "stack", hidden: true });
    const tool = {
      element,
      refresh: mount(element, log),
      handle: smallButton(label, () => show(tool)),
    };
    return tool;
  });
  const show = (chosen) => {
    current = chosen;
    for (const tool of tools) {
      tool.element.hidden = tool !== chosen;
      tool.handle.ariaPressed = tool === chosen;
    }
    chosen.refresh?.();
  };
  const switcher = h(
    "div",
    { class: "row grow", role: "group", "aria-label": "Tools" },
    tools.map(({ handle }) => handle),
  );
  panel.append(
    h(
      "div",
      { class: `insights stack ${log.isClass ? "card" : ""}` },
      h("div", { class: "row" }, switcher, extras),
      tools.map(({ element }) => element),
    ),
  );
  return { shown: () => show(current ?? tools[0]) };
}

/** A busy room's posts are told of together, and a tool that is out of sight asks for nothing. */
function afterPosts(watch, element, listener) {
  let [newest, timer] = [0, null];
  const tell = () => {
    timer = null;
    if (element.offsetParent) listener();
  };
  watch((id) => {
    if (id <= newest) return;
    newest = id;
    timer ??= setTimeout(tell, GATHER_MS);
  });
}

/** `ready` is awaited before each call, and watch(heard) is to call heard(id) for each post. */
function logAt(api, { base, watch, ready = () => {}, isClass = false }) {
  const call = (method) => async (path, more) => {
    await ready();
    return api[method](`${base()}/${path}`, more);
  };
  return {
    isClass,
    url: (path, more) => api.url(`${base()}/${path}`, more),
    get: call("get"),
    post: call("post"),
    delete: call("delete"),
    onPosts: (element, listener) => afterPosts(watch, element, listener),
    recall: (name) => api.delete("/api/desk/push", { name }),
    downloadVectors: () => api.post("/api/desk/vectors"),
  };
}

const TAB = { id: "learn", label: "Learn", icon: "chart" };

export const groupTab = {
  ...TAB,
  mount: (panel, page) =>
    mountTools(
      panel,
      logAt(page.api, {
        base: () => "/api/insights",
        watch: (heard) => page.live.on("post", ({ post }) => heard(post.id)),
        ready: () => page.editor.flush(),
      }),
    ),
};

export const deskTab = {
  ...TAB,
  wanted: (page) => page.isTeacher,
  mount(panel, page) {
    const kit = teamChooser(page, [], { onchange: () => hooks.shown() });
    const log = logAt(page.api, {
      base: () => `/api/desk/insights/${kit.value}`,
      watch: (heard) => page.live.on("desk", ({ recent }) => recent.forEach(({ id }) => heard(id))),
      isClass: true,
    });
    const hooks = mountTools(panel, log, field("Read the posts with the kit of", kit));
    return hooks;
  },
};
