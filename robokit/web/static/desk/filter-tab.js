// The abuse filter is a kit like any other, so the teacher changes it in the same editor.

import { Api } from "../common/api.js";
import { h } from "../common/dom.js";
import { Editor } from "../editor/editor.js";
import { section } from "./parts.js";

export default {
  id: "filter",
  label: "Filter",
  icon: "shield",
  wanted: (page) => page.isTeacher,
  mount(panel, page) {
    const api = new Api("filter");
    const frame = h("div", { class: "filter-editor" });
    const advice =
      "A post that these lists and rules match is held for you. They contain rude words, so keep this tab off the projector.";
    panel.append(section("The abuse filter", advice, frame));
    let editor;
    const shown = async () => {
      const kit = await api.get("/api/kit");
      if (editor) editor.update(kit);
      else editor = new Editor(frame, { api, kit, identity: `filter ${page.desk.identity}` });
    };
    return { shown };
  },
};
