// Words that the kit's lists lack, each a click away from its list.

import { aside, chip, fill, h } from "../common/dom.js";
import { count } from "../common/wording.js";
import { load } from "./loading.js";
import { confirmForAll, undoable } from "./to-every-team.js";

export default {
  label: "Missing words",
  mount(element, log) {
    const news = h("div", { role: "status", tabindex: -1 });
    const results = h("div", { class: "stack" });
    const refresh = () =>
      load(
        results,
        () => log.get("suggestions"),
        (advice) => drawAdvice(advice, log, add),
      );
    const add = async ({ entry, list, file }, value) => {
      const send = (how) => log.post("suggestions", { entry, file, value, ...how });
      const undo = async () => (await log.delete("suggestions", { entry, file }), refresh());
      const added = ({ posts, before, after }) => {
        const gain = `Now ${after} of ${count(posts, "post")} work, up from ${before}.`;
        fill(news, undoable(`Added “${entry}” to <${list}>. ${gain}`, undo));
        news.focus();
        refresh();
      };
      if (log.isClass)
        await confirmForAll(`Add “${entry}” to every team’s <${list}>?`, send, added);
      else added(await send());
    };
    element.append(news, results);
    // Not once there are words to add, whose buttons would move under a click.
    log.onPosts(element, () => results.querySelector(".proposal") || refresh());
    return () => (fill(news), refresh());
  },
};

function drawAdvice({ posts, understood, suggestions }, log, add) {
  if (!posts)
    return h(
      "p",
      { class: "empty" },
      "Post something first. Words that the robot does not know will be listed here.",
    );
  const placed = suggestions.filter(({ list }) => list);
  const others = suggestions.filter(({ list }) => !list);
  return [
    h(
      "p",
      {},
      h("strong", {}, `This kit understands ${understood} of ${count(posts, "post")}. `),
      placed.length
        ? "These words would complete a rule. They are guesses, so check what the robot would do."
        : "No single word would complete a rule.",
    ),
    h(
      "ul",
      { class: "plain" },
      placed.map((found) => h("li", {}, proposal(found, log, add))),
    ),
    others.length > 0 && [
      h("h3", {}, "These may need a new list and rule"),
      h(
        "ul",
        { class: "chips" },
        others.map(({ entry, posts, example }) =>
          h("li", { title: example }, chip("word", `${entry} × ${posts}`)),
        ),
      ),
    ],
  ];
}

function proposal(found, log, add) {
  const { entry, list, example, steps, fixes, value_like: valueLike } = found;
  const value =
    valueLike &&
    h("input", {
      required: true,
      size: 6,
      placeholder: "value",
      "aria-label": `The value of ${entry}`,
    });
  const onsubmit = (event) => (event.preventDefault(), add(found, value ? value.value : ""));
  const label = `Add to <${list}>${log.isClass ? " for every team" : ""}`;
  return h(
    "form",
    { class: "row proposal", onsubmit },
    h(
      "div",
      { class: "grow" },
      h("strong", {}, entry),
      " ",
      chip("good", `mends ${count(fixes, "post")}`),
      aside(
        h("q", {}, example),
        valueLike ? " needs a value, as in " : " would do ",
        h("code", {}, valueLike || steps),
      ),
    ),
    value,
    h("button", { class: "button small", "aria-label": `${label}: ${entry}` }, label),
  );
}
