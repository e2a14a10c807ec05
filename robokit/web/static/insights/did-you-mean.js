// Under a post that no rule fits: guesses at what was meant. Only a person's click moves the robot.

import { button, fill, h } from "../common/dom.js";

/** Fills the element if there are guesses, which takes sentence vectors. */
export async function offerGuesses(element, post, page) {
  // Nobody asked for a guess, so nobody is told if none could be made.
  const { guesses = [] } = await page.api.get(`/api/insights/guesses/${post.id}`).catch(() => ({}));
  const choose = async (guess) => {
    element.inert = true;
    if (await page.post(guess.text)) fill(element, wordingOffer(element, post, guess, page));
    element.inert = false;
  };
  const choice = (guess) =>
    button([guess.text, h("code", { class: "soft" }, guess.steps)], () => choose(guess), {
      kind: "small choice",
      dir: "auto",
    });
  fill(
    element,
    guesses.length > 0 && [h("span", { class: "small" }, "Did you mean?"), guesses.map(choice)],
  );
}

function wordingOffer(element, post, guess, { api, editor }) {
  const add = async () => {
    await editor.flush();
    const { file } = await api.post("/api/insights/wordings", { post: post.id, meant: guess.text });
    fill(
      element,
      h("span", { class: "small" }, file ? `Added a rule to ${file}.` : "It works already."),
    );
  };
  return [
    h("span", { class: "small", dir: "auto" }, `Should this always mean “${guess.text}”?`),
    button("Add our wording", add, { kind: "small choice", picture: "add" }),
  ];
}
