// A sheet or a hint, with posts that can be tried, files that can be opened, and blanks to fill.

import { button, fill, h } from "../common/dom.js";
import { create } from "../editor/file-list.js";

const LONGEST_ANSWER = 300;
const MOST_BLANKS = 100;

/** `html` is the teacher's Markdown as the server rendered it, with all raw HTML escaped. */
export function drawSheet(html, page) {
  const sheet = h("div", { class: "sheet" });
  sheet.innerHTML = html;
  for (const link of sheet.querySelectorAll("a"))
    Object.assign(link, { target: "_blank", rel: "noreferrer" });
  for (const cell of sheet.querySelectorAll(".said")) {
    const text = cell.textContent;
    const onclick = () => page.post(text);
    fill(
      cell,
      h("button", { type: "button", class: "chip word", title: "Post this", onclick }, text),
    );
  }
  for (const caption of sheet.querySelectorAll(".listing:not(.form) figcaption")) {
    const open = () => openFile(page, caption.parentElement);
    caption.append(button("Open editor", open, { kind: "small quiet", picture: "pencil" }));
  }
  return sheet;
}

/** A file that the kit lacks is made, empty, since the sheet is about to fill it. */
async function openFile({ editor }, listing) {
  const named = listing.dataset.path;
  const theirs = editor.kit.files.find(({ path }) => path.toLowerCase() === named.toLowerCase());
  if (!theirs) await create(editor, named, "");
  const path = theirs?.path ?? named;
  editor.pin(path, pinnedCopy(listing, editor));
  await editor.goTo(path);
  if (editor.file?.path === path) editor.box.goTo(lineFor(listing, editor.file.text ?? ""));
}

/** The editor takes the sheet's place on the page, so the code to type goes with it. */
function pinnedCopy(listing, editor) {
  const copy = listing.cloneNode(true);
  const hide = button("Hide", () => editor.pin(), { kind: "small quiet" });
  copy.querySelector("button").replaceWith(hide);
  // Its other class, such as "file", has another meaning in the editor.
  Object.assign(copy, { className: "listing", ariaLabel: "From the sheet" });
  return copy;
}

/** Where typing starts: at the code that is to change, or else at the foot. */
function lineFor(listing, text) {
  const lines = text.split("\n");
  const [first] = listing.querySelector("pre").textContent.split("\n");
  return (listing.matches(".change") && lines.indexOf(first) + 1) || lines.length;
}

/** What to choose in the rule form, and what to aim for, since the form hides the sheet. */
export function tablesForForm(html) {
  const sheet = h("div");
  sheet.innerHTML = html;
  const isWanted = (table) =>
    table.matches(".goal") || table.rows[0].cells[0].textContent === "Example post";
  return [...sheet.querySelectorAll("section")].flatMap((section) => {
    const tables = [...section.querySelectorAll("table")].filter(isWanted);
    return tables.length ? [h("h3", {}, section.firstChild.textContent), ...tables] : [];
  });
}

/** Put a box in each blank of a sheet, and give the boxes. */
export function addBoxes(sheet, readOnly) {
  const blanks = [...sheet.querySelectorAll(".blank, .predict td:empty")].slice(0, MOST_BLANKS);
  return blanks.map((blank, index) =>
    blank.appendChild(
      h("input", {
        "aria-label": labelFor(blank) ?? `Answer ${index + 1}`,
        maxlength: LONGEST_ANSWER,
        autocomplete: "off",
        readonly: readOnly,
      }),
    ),
  );
}

function labelFor(blank) {
  const cell = blank.closest("td");
  const heading = cell?.closest("table").rows[0].cells[cell.cellIndex].textContent;
  return cell && `${heading}: ${cell.parentElement.cells[0].textContent}`;
}
