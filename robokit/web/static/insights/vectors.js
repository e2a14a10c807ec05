// Say when sentence vectors are missing, and let the teacher fetch them.

import { toast } from "../common/dialogs.js";
import { fill, h, smallButton } from "../common/dom.js";

const WHAT = "Sentence vectors let the computer go by meaning, and learn from far fewer posts.";

export function vectorsNotice(log, onready) {
  const element = h("div", { class: "notice neutral small row" });
  const download = async () => {
    await log.downloadVectors();
    toast("Sentence vectors are ready, and need no internet from now on.");
    onready();
  };
  const draw = ({ advice, can_download: canDownload }) => {
    const how = canDownload
      ? "They are 24 MB, fetched once from huggingface.co."
      : advice || "Your teacher can get them in the desk’s Learn tab.";
    return [
      h("span", { class: "grow" }, `${WHAT} ${how}`),
      canDownload && smallButton("Download sentence vectors", download, { picture: "download" }),
    ];
  };
  const refresh = async () => {
    const state = await log.get("vectors");
    fill(element, !state.ready && draw(state));
  };
  return { element, refresh };
}
