format: 1
title: Farm

walls:
  - points: [[-170, -135], [170, -135], [170, 165], [-170, 165], [-170, -135]]

patches:
  - {name: barn, colour: red, at: [0, 115], size: [60, 46], also: [shed]}
  - {name: duck pond, colour: blue, at: [-115, -80], size: 54, round: yes}
  - {name: wheat field, colour: yellow, at: [115, 0], size: [60, 50], also: [cornfield]}
  - {name: pigsty, colour: brown, at: [-115, 105], size: [56, 52], also: [pig pen]}
  - {name: orchard, colour: green, at: [115, 110], size: [56, 52]}
  - {name: veg patch, colour: green, at: [0, -90], size: [56, 44], also: [allotment, vegetable patch]}

blocks:
  - {name: hay bale, colour: yellow, at: [-42, 32], size: 6}
  - {name: sheep, colour: white, at: [115, 110], size: 6, also: [lamb]}
  - {colour: blue, at: [62, 58], size: 8}
  - {colour: blue, at: [-115, 22], size: 4}
  - {name: bucket, colour: black, at: [70, -65], size: 5}
  - {name: hen, colour: red, at: [-115, 105], size: 5, also: [chicken]}
