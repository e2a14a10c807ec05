format: 1
title: Farm

walls:
  - points: [[-190, -140], [190, -140], [190, 180], [-190, 180], [-190, -140]]

patches:
  - {name: barn, colour: red, at: [0, 130], size: [60, 50]}
  - {name: duck pond, colour: blue, at: [-135, -85], size: 56, round: yes}
  - {name: hay field, colour: yellow, at: [135, 125], size: [70, 60]}
  - {name: orchard, colour: green, at: [-135, 125], size: 60}
  - {name: veg patch, colour: green, at: [135, -85], size: [64, 50]}
  - {name: stable, colour: brown, at: [0, -95], size: [60, 44]}

blocks:
  - {name: sheep, colour: white, at: [-135, 125], size: 6}
  - {name: bucket, colour: black, at: [-60, 50], size: 5}
  - {colour: yellow, at: [90, 55], size: 7}
  - {colour: yellow, at: [-125, -10], size: 4}
  - {name: pig, colour: red, at: [135, -85], size: 6}
  - {colour: blue, at: [75, -65], size: 5}
