// The arena being edited, in the shape of its file. A `pick` is one entry: {kind, index}.

export const GRID_CM = 5;
const START = { kind: "start", index: 0 };
const KINDS = ["patches", "lines", "walls", "blocks"]; // From the floor upwards.
const NOUNS = { walls: "wall", patches: "patch", lines: "line", blocks: "block" };
const ROBOT_CM = 24;

export const entryAt = (plan, { kind, index }) =>
  kind === "start" ? plan.start : plan[kind][index];
export const samePick = (a, b) => a?.kind === b?.kind && a?.index === b?.index;
export const picks = (plan) => [
  ...KINDS.flatMap((kind) => plan[kind].map((_, index) => ({ kind, index }))),
  START,
];

export function labelOf(plan, pick) {
  if (pick.kind === "start") return "the robot’s start";
  const { name, colour } = entryAt(plan, pick);
  const noun = NOUNS[pick.kind];
  return name ? `${name} (${noun})` : [colour, noun, pick.index + 1].filter(Boolean).join(" ");
}

const tidy = (cm) => Math.round(cm * 100) / 100;

export function shift(entry, [across, up]) {
  const moved = ([x, y]) => [tidy(x + across), tidy(y + up)];
  if (entry.points) entry.points = entry.points.map(moved);
  else entry.at = moved(entry.at);
}

/** The two ends of a loop are one corner. */
export function moveCorner({ points }, index, to) {
  const [first, last] = [0, points.length - 1];
  const isLoop = last > 2 && `${points[first]}` === `${points[last]}`;
  for (const at of isLoop && (index === first || index === last) ? [first, last] : [index])
    points[at] = [...to];
}

export function boxOf({ points, at, size = ROBOT_CM }) {
  const [width, height] = Array.isArray(size) ? size : [size, size];
  const spanning = points ?? [-0.5, 0.5].map((way) => [at[0] + way * width, at[1] + way * height]);
  return boxRound(spanning);
}

function boxRound(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, bottom] = [Math.min(...xs), Math.min(...ys)];
  return { left, bottom, right: Math.max(...xs), top: Math.max(...ys) };
}

export function extent(plan) {
  const boxes = picks(plan).map((pick) => boxOf(entryAt(plan, pick)));
  return boxRound(
    boxes.flatMap((box) => [
      [box.left, box.bottom],
      [box.right, box.top],
    ]),
  );
}

const NEW = {
  walls: ([x, y]) => ({
    points: [
      [x - 20, y],
      [x + 20, y],
    ],
    width: 2,
  }),
  lines: ([x, y]) => ({
    points: [
      [x - 20, y],
      [x + 20, y],
    ],
    width: 2,
    colour: "black",
    smooth: false,
  }),
  patches: (at) => ({ name: "", also: [], colour: "green", at, size: [30, 30], round: false }),
  blocks: (at) => ({ name: "", also: [], colour: "red", at, size: 5 }),
};

/** Add an entry on clear floor near the start, and give its pick. */
export function add(plan, kind) {
  const taken = picks(plan).flatMap((pick) => boxesOf(entryAt(plan, pick)));
  const isClear = (entry) => !taken.some((box) => within(5, box, boxOf(entry)));
  for (let ring = 1; ; ring += 1) {
    const entry = spotsRound(plan.start.at, ring * 15)
      .map(NEW[kind])
      .find(isClear);
    // A floor that is all patches has no clear spot.
    if (!entry && ring < 12) continue;
    const fallback = NEW[kind](spotsRound(plan.start.at, 45)[0]);
    return { kind, index: plan[kind].push(entry ?? fallback) - 1 };
  }
}

const spotsRound = ([x, y], cm) =>
  [
    [1, 1],
    [-1, 1],
    [0, 1],
    [1, 0],
    [-1, 0],
    [1, -1],
    [-1, -1],
    [0, -1],
  ].map(([across, up]) => [x + across * cm, y + up * cm]);

/** A wall round the whole floor takes up only its own stretches. */
const boxesOf = (entry) =>
  entry.points?.slice(1).map((end, at) => boxRound([entry.points[at], end])) ?? [boxOf(entry)];

const within = (cm, a, b) =>
  a.left < b.right + cm && b.left < a.right + cm && a.bottom < b.top + cm && b.bottom < a.top + cm;
