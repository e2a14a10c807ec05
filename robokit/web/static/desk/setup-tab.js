// Before and after the lesson: the network, links, live accounts, exports and deleting the class.

import { openDialog } from "../common/dialogs.js";
import { aside, button, field, h, linkButton, notice, redraw, smallButton } from "../common/dom.js";
import { sourceState } from "../common/sources.js";
import { teamName } from "../common/team.js";
import { actionForm, section, teamChooser } from "./parts.js";

const CURES = [
  [
    "Check the network.",
    "The device must be on the same Wi-Fi as this computer, and not on mobile data or a VPN. Type the whole address, with http:// and the number at the end.",
  ],
  [
    "Let robokit through the firewall.",
    "Windows: Windows Security, Firewall & network protection, Allow an app through firewall, then tick Python. macOS: System Settings, Network, Firewall, Options, then allow Python. Linux: open the address’s port.",
  ],
  [
    "The Wi-Fi may keep devices apart.",
    "School and guest networks often do (“client isolation”). Ask IT to let devices reach this computer on this one port.",
  ],
  [
    "Or bring your own router.",
    "Any home router will do, with no internet. Join this computer and the students’ devices to it, restart robokit, and print new cards.",
  ],
];

const HOSTED_CURES = [
  ["Check the address.", "Type all of it, with https:// at the start."],
  [
    "The school’s web filter may block it.",
    "Ask IT to allow this address, with its WebSocket connections.",
  ],
];

export default {
  id: "setup",
  label: "Set-up",
  icon: "link",
  mount(panel, page) {
    const teachers =
      page.isTeacher &&
      h("div", { class: "stack" }, links(page), accounts(page), packingAway(page));
    panel.append(h("div", { class: "columns" }, network(page), teachers));
  },
};

function network(page) {
  const addresses = h("div", { class: "stack tight" });
  page.live.on("desk", (desk) =>
    redraw(addresses, [desk.addresses, desk.local_only], ([[best, ...others], localOnly]) => [
      h("strong", { class: "address" }, best),
      others.length > 0 && aside(`If that fails, try ${others.join(" or ")}`),
      localOnly &&
        notice(
          "warn small",
          "Other devices cannot reach this address. Connect this computer to the room’s network, and start the class without --host.",
        ),
    ]),
  );
  const cure = ([title, words]) => h("li", {}, h("strong", {}, title), " ", words);
  const cures = location.protocol === "https:" ? HOSTED_CURES : CURES;
  return section(
    "The class’s address",
    "Try it on one student device before the lesson.",
    addresses,
    h("h3", {}, "If a device can’t open it"),
    h("ol", { class: "cures stack" }, cures.map(cure)),
  );
}

function links(page) {
  const box = (label, name) => {
    const input = h("input", { readonly: true, onfocus: () => input.select() });
    page.live.on("desk", ({ addresses, links }) => {
      if (input.value !== addresses[0] + links[name]) input.value = addresses[0] + links[name];
    });
    return field(label, input);
  };
  return section(
    "Links for other computers",
    "Keep these from students.",
    box("For a helper: sees the desk and can stop every robot", "helper"),
    box("For the projector: shows no codes", "projector"),
  );
}

function accounts(page) {
  const ties = h("div", { class: "stack ties" });
  const follow = h("input", {
    required: true,
    placeholder: "x:@name",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const team = teamChooser(page);
  const tie = async () => {
    await page.api.post("/api/desk/sources", {
      follow: follow.value.trim(),
      group: Number(team.value),
    });
    follow.value = "";
  };
  const tieRow = ({ follow: name, group }) =>
    h(
      "p",
      { class: "row" },
      h("span", { class: "grow" }, h("code", {}, name), " drives ", teamName(page.group(group))),
      smallButton("Untie", () => page.api.delete("/api/desk/sources", { follow: name })),
    );
  page.live.on("desk", (desk) =>
    redraw(ties, [desk.ties, desk.sources], () => [
      desk.ties.map(tieRow),
      desk.sources.map(sourceState),
    ]),
  );
  return section(
    "Live accounts",
    "Optional. Write x:@name, bluesky:@handle or mastodon:SERVER@name. Strangers’ posts are held for you.",
    ties,
    actionForm("Tie", tie, field("Account or hashtag", follow), field("Team", team)),
  );
}

function packingAway(page) {
  return section(
    "Pack away",
    "Teams download their own kits with “Take it home”.",
    h(
      "div",
      { class: "row" },
      linkButton("Every post (CSV)", "/api/desk/export.csv", "download", { download: true }),
      linkButton("Filtered posts (CSV)", "/api/desk/export.csv?held=1", "download", {
        download: true,
      }),
      button("Delete the class…", () => askDelete(page), { kind: "danger", picture: "bin" }),
    ),
  );
}

function askDelete(page) {
  const word = h("input", { required: true, autocapitalize: "off", autocomplete: "off" });
  openDialog({
    title: "Delete the whole class?",
    body: [
      h(
        "p",
        {},
        "Every team’s files and every post go for good, and robokit stops. Export any incident first.",
      ),
      field("Type “delete” to confirm", word),
    ],
    confirm: "Delete everything",
    danger: true,
    submit: () => page.api.post("/api/desk/delete", { confirm: word.value.trim().toLowerCase() }),
  });
}
