// Notices above a file: whose it is, and what others have done to it, with the way back.

import { h, notice, smallButton } from "../common/dom.js";
import { showHistory } from "./history.js";
import { baseOf, ownPath } from "./paths.js";

const seenKey = (editor, { id, path }) => `seen ${editor.drafts.prefix}${path} ${id}`;

/** Versions that an editor outside the page has saved over, less those already acknowledged. */
export const unseenReplacements = (editor) =>
  editor.kit.replaced.filter((version) => !localStorage.getItem(seenKey(editor, version)));

export const replacedSentence = ({ path }) =>
  `Another editor saved over ${path}, and took out lines. The version from this page is in History.`;

export function replacedNotice(version, editor, onSeen) {
  const seen = () => {
    localStorage.setItem(seenKey(editor, version), "yes");
    onSeen();
  };
  return withWayBack(
    replacedSentence(version),
    () => showHistory(editor, version),
    smallButton("OK", seen),
  );
}

export const deletedNotice = (editor) =>
  withWayBack("This file has been deleted. Its text is in History.", () => showHistory(editor));

export function inheritedNotice(path, editor) {
  const copy = async () => {
    await editor.flush();
    const answer = await editor.api.post("/api/copy", { path });
    editor.update(answer.kit);
    editor.open(answer.path, 1);
  };
  const effect = ownPath(path).startsWith("rules/")
    ? "Your copy will run in its place."
    : "What you write in your copy will come first.";
  const copiable = !editor.readOnly && ownPath(path) !== "kit.yaml";
  return notice(
    "word small row",
    h("span", { class: "grow" }, `This file belongs to ${baseOf(path)}. `, copiable && effect),
    copiable && smallButton("Take a copy", copy, { picture: "copy" }),
  );
}

function withWayBack(sentence, show, ...more) {
  const look = smallButton("Show it", show);
  return notice("warn small row", h("span", { class: "grow" }, sentence), look, more);
}
