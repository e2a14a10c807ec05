// Things with a share each, as rows with bars.

import { h } from "../common/dom.js";

/** Each row is [what, share from 0 to 1, the share in words]. */
export const bars = (rows) =>
  h(
    "ul",
    { class: "plain bars" },
    rows.map(([what, share, words]) =>
      h(
        "li",
        {},
        what,
        h("progress", { value: share, "aria-hidden": "true" }),
        h("span", {}, words),
      ),
    ),
  );
